"""All that a bot is given to decide with."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from engine.entries import Move, Seat
from engine.events import Event
from engine.match import Match

Level: TypeAlias = Literal["random", "easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)


class Sight(NamedTuple):
    seat: Seat
    view: Any
    events: Sequence[Event]  # those shown to this seat since the table was last cleared
    legal: Sequence[Move]
    may_pass: bool


def sight_of(match: Match, seat: Seat) -> Sight:
    game, state = match.game, match.state
    events = [logged.event for logged in match.events_for(seat, since=match.round_ended_at)]
    may_pass = seat not in game.awaited(state)
    return Sight(seat, game.view(state, seat), events, game.legal_moves(state, seat), may_pass)
