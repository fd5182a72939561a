"""What the app needs of a game, beyond its rules and bots. `app.games` has one for each."""

from collections.abc import Callable
from dataclasses import dataclass

from app.lab.experiments.questions import Question
from app.lab.game import LabGame
from app.replay.chart import ChartPoint, scores
from app.web.table.scene import Presenter
from engine.game import AnyGame
from engine.match import Match


@dataclass(frozen=True, kw_only=True)
class GameKit:
    presenter: Presenter
    lab: LabGame
    chart_point: Callable[[Match], ChartPoint] = scores  # what a replay's chart counts
    questions: tuple[Question, ...] = ()  # in the order of the findings

    @property
    def game(self) -> AnyGame:
        return self.lab.rules
