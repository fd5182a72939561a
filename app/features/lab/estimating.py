"""From the numbers of many matches to a metric's estimate."""

from collections.abc import Mapping, Sequence

import numpy as np

from app.features.lab.metrics import Metric
from app.features.lab.stats import intervals
from app.features.lab.stats.estimates import Estimate
from app.features.lab.stats.intervals import Values


def values_of(metric: Metric, columns: Mapping[str, Sequence[float]]) -> Values:
    if metric.kind != "spread":
        return np.array(columns[metric.name])
    return intervals.spread_terms(np.array(columns[metric.of]), np.array(columns[f"{metric.of}_squared"]))


def estimate_of(metric: Metric, values: Values) -> Estimate:
    if metric.kind == "share":
        return intervals.share(values)
    estimate = intervals.mean(values)
    if metric.kind == "edge":
        return estimate._replace(unit="gap")
    return estimate._replace(low=max(0.0, estimate.low), high=min(metric.most, estimate.high))
