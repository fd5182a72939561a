"""Sentences about players, in which the viewer is "you"."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from app.web.table.scene import Scene
from engine.entries import Seat


def listed(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def capital(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]


class Voice(NamedTuple):
    names: Sequence[str]
    viewer: Seat | None
    timed_out: bool = False  # the move that is being told was made by the timer

    @classmethod
    def of(cls, scene: Scene[Any]) -> "Voice":
        return cls(tuple([player.name for player in scene.players]), scene.seat, scene.timed_out)

    def who(self, seat: Seat) -> str:
        """At the start of a sentence."""
        return "You" if seat == self.viewer else self.names[seat]

    def mover(self, seat: Seat) -> str:
        """Who made a move for this seat, at the start of a sentence."""
        return f"The timer, for {self.whom(seat)}," if self.timed_out else self.who(seat)

    def whom(self, seat: Seat) -> str:
        return "you" if seat == self.viewer else self.names[seat]

    def whose(self, seat: Seat, opening: bool = False) -> str:
        if seat == self.viewer:
            return "Your" if opening else "your"
        return f"{self.names[seat]}’s"

    def verb(self, seat: Seat, verb: str) -> str:
        return verb if seat == self.viewer else f"{verb}s"

    def does(self, seat: Seat, verb: str) -> str:
        return f"{self.who(seat)} {self.verb(seat, verb)}"

    def group(self, seats: Sequence[Seat]) -> str:
        """At the start of a sentence, with the viewer first."""
        return listed(map(self.who, sorted(seats, key=lambda seat: seat != self.viewer)))

    def mood(self, winners: Sequence[Seat]) -> str:
        """How a match's end is marked: "won", also for a spectator; "lost"; or not at all."""
        if len(winners) in (0, len(self.names)):
            return ""
        return "won" if self.viewer is None or self.viewer in winners else "lost"

    def victory(self, winners: Sequence[Seat]) -> str:
        if not winners:
            return "Nobody wins"
        if len(winners) == len(self.names):
            return "It’s a draw"
        return self.does(winners[0], "win") if len(winners) == 1 else f"{self.group(winners)} share the win"


CUT_SHORT = {"forfeit": "The match ended by forfeit.", "abandoned": "The match was abandoned."}
