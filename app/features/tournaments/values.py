"""What is stored about a tournament, as immutable values."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from app.store.values import PlayerId, Scope, Termination
from engine.entries import Seat
from engine.options import Value

EntrantId: TypeAlias = int  # from 0, in the order of their coming


class Entrant(NamedTuple):
    name: str
    # One who is a `double` has turned out to be another entrant.
    gone: Literal["left", "removed", "double"] | None = None
    player: PlayerId | None = None  # None once they are forgotten, or have moved to another place


def scope_of(tournament_id: str) -> Scope:
    """All that a player is in it: an entrant, its organiser, or both."""
    return Scope(f"/t/{tournament_id}")


def organisers_scope(tournament_id: str) -> Scope:
    """For a device that has an entrant's place of its own, and so must not get the organiser's too."""
    return Scope(f"/t/{tournament_id}#controls")


class Claim(NamedTuple):
    """Someone who says that they are an entrant, and waits for the organiser to agree."""

    player: PlayerId
    entrant: EntrantId


class Bye(NamedTuple):
    round: int
    entrant: EntrantId
    is_missed: bool = False  # they were not there as the round began, and have not come in it


class Table(NamedTuple):
    """Its result is saved with its match's last move, so it cannot be counted twice or missed."""

    room_id: str
    round: int
    number: int  # from 1 in each round
    entrants: tuple[EntrantId | None, ...]  # by seat; None is a bot
    ending: Termination | None = None
    scores: tuple[int, ...] = ()
    winners: tuple[Seat, ...] = ()
    absent: tuple[Seat, ...] = ()
    has_room: bool = True  # until all of its players are forgotten


class Ruling(NamedTuple):
    """The organiser's word on a table, which takes the place of its result."""

    room_id: str
    points: tuple[int | float, ...]  # by seat


class Tournament(NamedTuple):
    id: str
    version: int
    game: str
    options: Mapping[str, Value]
    title: str
    rounds: int
    organiser: PlayerId | None = None
    heir: EntrantId | None = None  # who was made organiser when the last one was forgotten
    move_seconds: int | None = None
    take_backs: bool = False
    round: int = 0  # the latest that was started
    out_of_pairs: bool = False  # it ended because no pairing was left
    entrants: tuple[Entrant, ...] = ()
    byes: tuple[Bye, ...] = ()
    claims: tuple[Claim, ...] = ()
    restored: tuple[tuple[int, EntrantId], ...] = ()  # in which round a place was given back, and whose
    closed: bool = False  # to those who have not entered
    rulings: tuple[Ruling, ...] = ()
    tables: tuple[Table, ...] = ()

    @property
    def players(self) -> set[PlayerId]:
        """All of whom it holds anything."""
        known = (
            self.organiser,
            *(each.player for each in self.entrants),
            *(each.player for each in self.claims),
        )
        return {player for player in known if player}
