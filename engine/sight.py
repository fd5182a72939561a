"""All that a bot is given to decide with, and what it gives back."""

from collections.abc import Sequence
from random import Random
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias, get_args

from engine.entries import Json, Move, Seat
from engine.events import Event
from engine.match import Match
from engine.talk import Talk

Level: TypeAlias = Literal["random", "easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)


class Sight(NamedTuple):
    seat: Seat
    view: Any
    events: Sequence[Event]  # those shown to this seat since the table was last cleared
    legal: Sequence[Move]
    may_pass: bool
    talk: Talk = ()  # at a table where bots listen


class Bot(Protocol):
    def __call__(self, sight: Sight, rng: Random, /) -> Move | None:
        """One of `sight.legal`, which is never empty, or None where the seat may pass."""


class Witness:
    """One seat's sights through a match. They share one list of events, so a late one costs no more."""

    def __init__(self, match: Match, seat: Seat) -> None:
        self._match, self._seat = match, seat
        self._events: list[Event] = []
        self._seq = 0

    def sight(self) -> Sight:
        match, seat = self._match, self._seat
        if match.round_ended_at > self._seq:
            self._events, self._seq = [], match.round_ended_at
        self._events += [logged.event for logged in match.events_for(seat, since=self._seq)]
        self._seq = match.seq
        game, state = match.game, match.state
        may_pass = seat not in game.awaited(state)
        return Sight(seat, game.view(state, seat), self._events, game.legal_moves(state, seat), may_pass)


def sight_of(match: Match, seat: Seat) -> Sight:
    return Witness(match, seat).sight()


def plain_state(match: Match, seat: Seat, view: Json, legal: Sequence[Move]) -> Json:
    """The `state` that a bot of one's own is given, but for its events."""
    return {
        "game": match.game.id,
        "options": match.game.options.write(match.options),
        "seat": seat,
        "view": view,
        "legal": [move.to_json() for move in legal],
    }
