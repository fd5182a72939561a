"""What the hard bot would do in a position, from what one seat knew."""

from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from random import Random
from typing import Any, NamedTuple

from app.errors import TooMany
from app.features.replays.timeline import Position, Timeline
from app.server.workers import FairPool
from engine.bots import rank_moves
from engine.entries import Json, Move, Seat
from engine.review import is_same_move
from engine.search.ranking import Ranking, Rated

MOST_WAITING = 8  # from one address
RETRY_SECONDS = 2


class Row(NamedTuple):
    place: int  # from 1; moves that show the same value share one
    move: Json | None  # None is not helping
    value: float
    played: bool


class Advice(NamedTuple):
    seat: Seat
    view: Any  # that seat's, from which the moves get their words
    meaning: str
    rows: list[Row]


def whose_choice(timeline: Timeline, position: Position, viewer: Seat | None) -> Seat | None:
    """The viewer's, if they could move; or else that of whoever moved next, or should have."""
    game, state = timeline.game, position.state
    if position.result.finished:
        return None
    if viewer is not None and game.legal_moves(state, viewer):
        return viewer
    return position.next_move.seat if position.next_move else next(iter(game.awaited(state)), None)


class Adviser:
    """It shares the pool of the tables' hard bots, in which each address has its turn."""

    def __init__(self, searches: FairPool, effort: float) -> None:
        self._searches, self._effort = searches, effort

    def require_room(self, address: str) -> None:
        if self._searches.waiting(address) >= MOST_WAITING:
            raise _busy()

    async def advise(self, address: str, timeline: Timeline, position: Position, seat: Seat) -> Advice:
        """Raises `TooMany`."""
        try:
            ranking = await self._searches.run(address, _rank, timeline, position, seat, self._effort)
        except (TimeoutError, BrokenExecutor):
            raise _busy() from None
        view = timeline.game.view(position.state, seat)
        return Advice(seat, view, ranking.meaning, _rows(ranking.moves, position.next_move))


def _rank(timeline: Timeline, position: Position, seat: Seat, effort: float) -> Ranking:
    """The search is seeded, so a link shows the same ranking to everyone."""
    rng = Random(f"{position.seq}/{seat}")
    return rank_moves(timeline.game.id, timeline.sight(position, seat), rng, effort)


def _busy() -> TooMany:
    return TooMany("bot_busy", "The bot is busy. Ask again in a moment.", RETRY_SECONDS)


def _rows(ranked: Sequence[Rated], played: Move | None) -> list[Row]:
    values = [round(rated.value, 1) + 0.0 for rated in ranked]  # adding 0.0 turns -0.0 into 0.0
    return [
        Row(values.index(value) + 1, move.to_json() if move else None, value, is_same_move(move, played))
        for (move, _), value in zip(ranked, values, strict=True)
    ]
