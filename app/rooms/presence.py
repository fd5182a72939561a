"""The facts about a room that come from the time and from who is connected. They are never stored."""

from typing import NamedTuple

from app.store.values import Member, MemberId
from engine.entries import Seat


class Holdup(NamedTuple):
    """A player whom the table has been waiting for."""

    seat: Seat
    since: int  # seconds since 1970
    away: bool


class Pause(NamedTuple):
    """The wait between two rounds."""

    until: float  # seconds since 1970
    unready: tuple[Seat, ...]  # the people present who have not pressed Next round


class Presence(NamedTuple):
    watchers: int = 0
    away: frozenset[MemberId] = frozenset()
    replaceable: frozenset[Seat] = frozenset()  # for whom a bot may stand in
    acting_host: MemberId | None = None
    pause: Pause | None = None
    holdups: tuple[Holdup, ...] = ()
    deadlines: tuple[tuple[Seat, float], ...] = ()  # when the move timer runs out
    is_deserted: bool = False  # bots have played for long enough with nobody there
    answers_until: float | None = None  # when the move timer goes on, if it waits for answers to a request

    def is_host(self, member: Member | None) -> bool:
        return member is not None and (member.host or member.id == self.acting_host)
