"""What the lab can run: a `Sweep`, which varies one option, or a `QuestionRun`."""

from typing import TYPE_CHECKING, Protocol

from app.features.lab.plotting.charts import Chart
from app.features.lab.studies import Study
from engine.entries import Json

if TYPE_CHECKING:
    from app.features.lab.experiments.evidence import Evidence


class Experiment(Protocol):
    @property
    def title(self) -> str: ...

    @property
    def study(self) -> Study: ...

    def setting(self, evidence: "Evidence") -> str:
        """Who played, how often and under what rules, in a sentence or two."""

    def plots(self, evidence: "Evidence") -> list[list[Chart]]:
        """The charts, grouped as they are drawn together."""

    def arms_json(self, evidence: "Evidence") -> list[Json]: ...
