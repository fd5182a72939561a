"""What the app needs of a game, beyond its rules and bots. `app.games` has one for each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from app.features.lab.experiments.questions import Question
from app.features.lab.game import LabGame
from app.features.replays.chart import ChartPoint, scores
from app.features.daily.service import DailyRules
from app.web.table.scene import Presenter
from engine.cards import Card
from engine.entries import Json
from engine.game import AnyGame
from engine.match import Match
from engine.options import Preset
from engine.review import Review
from engine.sight import Level


class Summary(NamedTuple):
    """How a match in play stands, for someone who has not followed it."""

    scores: Sequence[int]
    progress: str = ""  # in two or three words
    sentence: str = ""


def scores_alone(match: Match, names: Sequence[str]) -> Summary:
    return Summary(match.result.scores)


class Drawn(NamedTuple):
    """A move on its player's table."""

    far: Sequence[Card | None]  # the cards that can be played on; None is face down, and "" an empty place
    near: Sequence[Card | None]  # the player's own
    picks: Sequence[int]  # in `near`
    target: int | None  # in `far`


class ReviewKit(NamedTuple):
    verdict: Callable[[Review, Any, Sequence[str]], str]  # the cards against the play; from the last view
    draw: Callable[[Json, Any], Drawn]  # from its player's view
    cost: Callable[[float], str]  # what was lost, with its unit
    reason: Callable[[Json, Json, Any], str]  # from the move played, the better one and the view; or ""


@dataclass(frozen=True, kw_only=True)
class GameKit:
    presenter: Presenter
    lab: LabGame
    chart_point: Callable[[Match], ChartPoint] = scores  # what a replay's chart counts
    summary: Callable[[Match, Sequence[str]], Summary] = scores_alone
    tv_bots: tuple[Level, ...] = ()  # Watch TV falls back on the first game that names some
    daily: DailyRules | None = None
    review: ReviewKit | None = None  # for a game whose bots have a forecaster and a judge
    for_tournaments: Preset | None = None  # the rules that an organiser is offered first
    questions: tuple[Question, ...] = ()  # in the order of the findings

    @property
    def tournament_presets(self) -> list[Preset]:
        return [each for each in (self.for_tournaments, *self.game.presets) if each]

    @property
    def game(self) -> AnyGame:
        return self.lab.rules
