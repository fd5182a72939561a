"""A study's samples, read as estimates."""

from collections.abc import Mapping, Sequence

import numpy as np

from app.features.lab.arms import Arm
from app.features.lab.estimating import estimate_of, values_of
from app.features.lab.metrics import LEAD, WINS, Metric
from app.features.lab.plotting.charts import Point
from app.features.lab.stats import intervals
from app.features.lab.stats.estimates import Estimate
from app.features.lab.stats.intervals import Values
from app.features.lab.studies import Samples
from engine.entries import Json


class Evidence:
    """Metrics go by name. `wins` and `lead` are an arm's first player's."""

    def __init__(self, samples: Samples) -> None:
        self._samples = samples

    def games(self, arm: Arm) -> int:
        return self._samples.games(arm)

    def values(self, arm: Arm, name: str) -> Values:
        columns = self._samples.numbers[arm]
        return np.array(columns[name]) if name in columns else values_of(_metric(arm, name), columns)

    def of(self, arm: Arm, name: str) -> Estimate:
        return estimate_of(_metric(arm, name), self.values(arm, name))

    def gap(self, arm: Arm, baseline: Arm, name: str) -> Estimate:
        """How much higher the metric is than in the baseline, over the deals that both have played."""
        shared = min(self.games(arm), self.games(baseline))
        these, those = self.values(arm, name)[:shared], self.values(baseline, name)[:shared]
        paired = intervals.share_gap if _metric(arm, name).kind == "share" else intervals.mean_gap
        return paired(these, those)

    def compared(self, arms: Mapping[str, Arm], name: str, baseline: Arm | None = None) -> list[Point]:
        """A point for each labelled arm, with its gap from the baseline, which is the first unless named."""
        baseline = baseline or next(iter(arms.values()))
        return [
            Point(label, self.of(arm, name), gap=None if arm == baseline else self.gap(arm, baseline, name))
            for label, arm in arms.items()
        ]

    def columns(self, arm: Arm, names: Sequence[str]) -> Values:
        return np.column_stack([self.values(arm, name) for name in names])

    # For numbers that a question works out itself, one for each match.
    share_of = staticmethod(intervals.share)
    mean_of = staticmethod(intervals.mean)

    def arm_json(self, arm: Arm) -> Json:
        names = [metric.name for metric in arm.game.metrics]
        names += [WINS.name, LEAD.name] if len(set(arm.players)) > 1 else []
        return {
            "options": arm.game.rules.options.write(arm.options),
            "bots": list(arm.players),
            "games": self.games(arm),
            "metrics": {name: self.of(arm, name).to_json() for name in names},
        }


def _metric(arm: Arm, name: str) -> Metric:
    metrics = (*arm.game.metrics, WINS, LEAD)
    return {metric.name: metric for metric in metrics}[name]
