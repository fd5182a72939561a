"""All that a bot is given to decide with, and what it gives back."""

from collections.abc import Sequence
from random import Random
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias, get_args

from engine.entries import Move, Seat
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


def sight_of(match: Match, seat: Seat) -> Sight:
    game, state = match.game, match.state
    events = [logged.event for logged in match.events_for(seat, since=match.round_ended_at)]
    may_pass = seat not in game.awaited(state)
    return Sight(seat, game.view(state, seat), events, game.legal_moves(state, seat), may_pass)
