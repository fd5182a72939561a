"""What the app needs of a game, beyond its rules and bots. `app.games` has one for each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from app.lab.experiments.questions import Question
from app.lab.game import LabGame
from app.replay.chart import ChartPoint, scores
from app.web.table.scene import Presenter
from engine.game import AnyGame
from engine.match import Match
from engine.sight import Level


class Summary(NamedTuple):
    """How a match in play stands, for someone who has not followed it."""

    scores: Sequence[int]
    progress: str = ""  # in two or three words
    sentence: str = ""


def scores_alone(match: Match, names: Sequence[str]) -> Summary:
    return Summary(match.result.scores)


@dataclass(frozen=True, kw_only=True)
class GameKit:
    presenter: Presenter
    lab: LabGame
    chart_point: Callable[[Match], ChartPoint] = scores  # what a replay's chart counts
    summary: Callable[[Match, Sequence[str]], Summary] = scores_alone
    tv_bots: tuple[Level, ...] = ()  # Watch TV falls back on the first game that names some
    questions: tuple[Question, ...] = ()  # in the order of the findings

    @property
    def game(self) -> AnyGame:
        return self.lab.rules
