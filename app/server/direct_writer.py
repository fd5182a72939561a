"""Writing to a socket without a task or an `await`, which saves about a fifth of a move's CPU."""

from typing import Protocol

# The ASGI extension under which a server may offer one. Without it, pushes go through ASGI.
DIRECT_WRITER = "cardtable.direct_writer"


class DirectWriter(Protocol):
    def is_ready(self) -> bool:
        """Whether the socket is open, and its reader has kept up."""

    def write_text(self, text: bytes) -> None:
        """Compress, frame and send a message, which is in UTF-8."""
