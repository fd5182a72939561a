"""What strangers can see: who may put things before them, and how each kind of thing is put right."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from starlette.requests import HTTPConnection

from app.errors import barred

MAKER = ""  # the author of a thing as a whole


class Exhibit(NamedTuple):
    """Some words that somebody typed."""

    kind: Literal["title", "name", "line"]
    text: str
    author: str | None = None  # as the `Warden` was told of them
    line: int = 0  # its number
    speaker: str = ""


class Sighting(NamedTuple):
    path: str
    exhibits: Sequence[Exhibit]
    may_be_deleted: bool = True


class Reportable(NamedTuple):
    """A kind of thing that can be reported. Each is given its id, and may raise `NotFound`."""

    look: Callable[[HTTPConnection, str], Awaitable[Sighting]]  # no more than the caller may see
    # These two do not ask who is calling.
    reword: Callable[[HTTPConnection, str, Exhibit, str], Awaitable[None]]
    delete: Callable[[HTTPConnection, str], Awaitable[None]]


class Warden:
    """Lets everyone publish and remembers nothing: what a site has unless a feature brings another."""

    def allows(self, address: str) -> bool:
        return True

    async def note(self, path: str, addresses: Mapping[str, str]) -> None:
        """What is at the path is public, and its authors came from these addresses."""

    def require_allowed(self, address: str) -> None:
        if not self.allows(address):
            raise barred()
