"""What happened, and who may know. Events feed the log, the animation and the bots alike."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from engine.entries import Seat


@dataclass(frozen=True, slots=True)
class Event:
    """Something that everyone sees."""

    kind: ClassVar[str]
    # Whether the table is cleared after it: people get a pause, and bots may forget what came before.
    ends_round: ClassVar[bool] = False
    # Whether people need a moment to take it in, before a bot makes the next move.
    needs_a_look: ClassVar[bool] = True

    def visible_to(self, seat: Seat | None) -> bool:
        return True


@dataclass(frozen=True, slots=True)
class PrivateEvent(Event):
    """Something that only one seat sees."""

    seat: Seat

    def visible_to(self, seat: Seat | None) -> bool:
        return seat == self.seat


class Logged(NamedTuple):
    """An event, with the length of the log once the entry that caused it was made."""

    seq: int
    event: Event
