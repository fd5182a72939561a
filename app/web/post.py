"""Delivering the news to every socket that is waiting for it, once in each turn of the event loop."""

import asyncio
from typing import Protocol

OUTLET = "cardtable.outlet"  # the ASGI extension under which a server may offer one
# Rendering, compressing and writing each run faster many times in a row, since their code stays in the
# processor's cache. A much larger round would keep its first readers waiting for no gain.
SOCKETS_IN_A_ROUND = 128


class Outlet(Protocol):
    """A socket that can be written to without waiting."""

    def is_ready(self) -> bool:
        """Whether it is open, and its reader has kept up."""

    def pack(self, text: str) -> None: ...

    def flush(self) -> None: ...


class Recipient(Protocol):
    def take_news(self) -> tuple[Outlet, str] | None:
        """What to send at once, if anything, and where. It never raises."""


class Post:
    def __init__(self) -> None:
        self._waiting: dict[Recipient, None] = {}

    def call_on(self, recipient: Recipient) -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self._deliver)
        self._waiting[recipient] = None

    def _deliver(self) -> None:
        waiting, self._waiting = list(self._waiting), {}
        for first in range(0, len(waiting), SOCKETS_IN_A_ROUND):
            recipients = waiting[first : first + SOCKETS_IN_A_ROUND]
            letters = [letter for recipient in recipients if (letter := recipient.take_news())]
            for outlet, text in letters:
                outlet.pack(text)
            for outlet, _ in letters:
                outlet.flush()
