"""What a game can tell replays and reviews, among the `extras` of its kit."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from app.features.replays.chart import ChartPoint
from engine.cards import Card
from engine.entries import Json
from engine.match import Match
from engine.review import Review


class ChartKit(NamedTuple):
    point: Callable[[Match], ChartPoint]  # what a replay's chart counts, if not the scores


class Drawn(NamedTuple):
    """A move on its player's table."""

    far: Sequence[Card | None]  # the cards that can be played on; None is face down, and "" an empty place
    near: Sequence[Card | None]  # the player's own
    picks: Sequence[int]  # in `near`
    target: int | None  # in `far`


class ReviewKit(NamedTuple):
    """For a game whose bots have a forecaster and a judge."""

    verdict: Callable[[Review, Any, Sequence[str]], str]  # the cards against the play; from the last view
    draw: Callable[[Json, Any], Drawn]  # from its player's view
    cost: Callable[[float], str]  # what was lost, with its unit
    reason: Callable[[Json, Json, Any], str]  # from the move played, the better one and the view; or ""
