"""What the hard bot would do in a position, from what one seat knew."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from app.clock import MINUTE
from app.errors import Busy, TooMany
from app.features.replays import jobs
from app.features.replays.settings import ReplaySettings
from app.features.replays.timeline import Position, Timeline
from app.server.workers import FOR_A_VISITOR
from app.web.site import Site
from engine.entries import Json, Move, Seat
from engine.refusals import Phrase
from engine.review import is_same_move
from engine.search.ranking import Rated

MOST_WAITING = 20  # jobs of any kind, from one address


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
    def __init__(self, site: Site) -> None:
        self._workers, self._effort = site.workers, site.settings.bot_effort
        self._questions = site.limits.rate(
            site.settings.of(ReplaySettings).advice_per_minute,
            MINUTE,
            "too_many_questions",
            Phrase("Too many questions to the bot: the limit is %(most)s a minute. Wait and try again."),
        )

    async def advise(self, address: str, timeline: Timeline, position: Position, seat: Seat) -> Advice:
        """Raises `TooMany` or `Busy`."""
        if self._workers.waiting(address) >= MOST_WAITING:
            raise TooMany("bot_busy", "The bot is busy. Ask again in a moment.", Busy.retry_after)
        self._questions.count(address)
        ranking = await self._workers.run(
            FOR_A_VISITOR, address, jobs.rank, timeline, position, seat, self._effort
        )
        view = timeline.game.view(position.state, seat)
        return Advice(seat, view, ranking.meaning, _rows(ranking.moves, position.next_move))


def _rows(ranked: Sequence[Rated], played: Move | None) -> list[Row]:
    values = [round(rated.value, 1) + 0.0 for rated in ranked]  # adding 0.0 turns -0.0 into 0.0
    return [
        Row(values.index(value) + 1, move.to_json() if move else None, value, is_same_move(move, played))
        for (move, _), value in zip(ranked, values, strict=True)
    ]
