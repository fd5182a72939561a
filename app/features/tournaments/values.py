"""What is stored about a tournament, as immutable values."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from app.store.values import Termination
from engine.entries import Seat
from engine.options import Value

EntrantId: TypeAlias = int  # from 0, in the order of their coming
ORGANISER = -1  # in the place of an entrant


class Entrant(NamedTuple):
    name: str
    gone: Literal["left", "removed"] | None = None


class Pass(NamedTuple):
    """Whoever knows the secret with this hash is that entrant, or the organiser."""

    secret_hash: str
    holder: EntrantId
    expires_at: float | None = None  # only the one-use code of a link for another device expires


class Claim(NamedTuple):
    """Someone who says that they are an entrant, and waits for the organiser to agree."""

    secret_hash: str
    entrant: EntrantId


class Bye(NamedTuple):
    round: int
    entrant: EntrantId


class Table(NamedTuple):
    """Its result is its match's own, so it cannot be counted twice or missed."""

    room_id: str
    round: int
    number: int  # from 1 in each round
    entrants: tuple[EntrantId | None, ...]  # by seat; None is a bot
    ending: Termination | None = None
    scores: tuple[int, ...] = ()
    winners: tuple[Seat, ...] = ()


class Tournament(NamedTuple):
    id: str
    version: int
    game: str
    options: Mapping[str, Value]
    title: str
    rounds: int
    move_seconds: int | None = None
    take_backs: bool = False
    round: int = 0  # the latest that was started
    out_of_pairs: bool = False  # it ended because no pairing was left
    entrants: tuple[Entrant, ...] = ()
    byes: tuple[Bye, ...] = ()
    claims: tuple[Claim, ...] = ()
    restored: tuple[tuple[int, EntrantId], ...] = ()  # in which round a place was given back, and whose
    passes: tuple[Pass, ...] = ()
    tables: tuple[Table, ...] = ()
