"""A question that a game's designers left open: its arms, its charts and its answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from app.features.lab.arms import Arm
from app.features.lab.game import LabGame
from app.features.lab.plotting.charts import Chart
from app.features.lab.studies import Study
from engine.entries import Json
from engine.sight import LEVELS

if TYPE_CHECKING:
    from app.features.lab.experiments.evidence import Evidence


class Answer(NamedTuple):
    verdict: str
    details: Sequence[str]
    # Each thing that the words assert, and whether the figures bear it out. One false claim stops the report.
    claims: Mapping[str, bool]


@dataclass(frozen=True)
class Question:
    id: str
    title: str
    games: Mapping[Arm, int]  # as many as the published findings need
    charts: Callable[["Evidence"], list[Chart]]
    answer: Callable[["Evidence"], Answer]

    @property
    def game(self) -> LabGame:
        return next(iter(self.games)).game

    def setting(self, evidence: "Evidence") -> str:
        names = dict.fromkeys(name for arm in self.games for name in arm.players)
        policies = self.game.policies
        bots = [level for level in LEVELS if level in names]
        styles = [f"{name} {policies[name].help}" for name in names if name in policies]
        sizes = sorted(map(evidence.games, self.games))
        games = " to ".join(dict.fromkeys([f"{sizes[0]:,}", f"{sizes[-1]:,}"]))
        sentences = [
            f"Bots: {', '.join(bots)}." if bots else "",
            f"Styles of the {self.game.styles_of} bot: {'; '.join(styles)}." if styles else "",
            f"{games} matches for each figure.",
        ]
        return " ".join(filter(None, sentences))


@dataclass(frozen=True)
class QuestionRun:
    """A question, asked again with a seed and a size of one's own."""

    question: Question
    games: int
    seed: int

    @property
    def title(self) -> str:
        return self.question.title

    @property
    def study(self) -> Study:
        return Study({arm: min(self.games, most) for arm, most in self.question.games.items()}, self.seed)

    def setting(self, evidence: "Evidence") -> str:
        return self.question.setting(evidence)

    def plots(self, evidence: "Evidence") -> list[list[Chart]]:
        return [[chart] for chart in self.question.charts(evidence)]

    def arms_json(self, evidence: "Evidence") -> list[Json]:
        return [evidence.arm_json(arm) for arm in self.question.games]
