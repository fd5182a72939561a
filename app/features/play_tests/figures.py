"""A play-test's figures. People at one table sway each other, so each table counts as one number."""

from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean

import numpy as np

from app.features.lab.estimating import estimate_of, values_of
from app.features.lab.game import LabGame
from app.features.lab.metrics import Metric
from app.features.lab.stats import intervals
from app.features.lab.stats.estimates import Estimate
from app.features.lab.stats.intervals import Values
from app.features.play_tests.queries import RATINGS, Group
from app.features.play_tests.results import FEWEST_TABLES, Comparison, Figure

SIDES = (0, 1)


def compare_ratings(groups: Sequence[Group]) -> Comparison:
    def means(side: int) -> Values:
        answered = (group.answers for group in groups if group.side == side and group.answers)
        return np.array([fmean(answer.rating for answer in answers) for answers in answered])

    return _compare(means, partial(intervals.bounded_mean, least=RATINGS[0], most=RATINGS[-1]))


def compare_metrics(game: LabGame, groups: Sequence[Group]) -> list[tuple[Metric, Comparison]]:
    def values(metric: Metric, side: int) -> Values:
        # A match that an earlier release measured lacks the metrics that came later.
        needed = metric.of or metric.name
        rows = [
            each.measured
            for each in groups
            if each.side == side and each.measured and needed in each.measured
        ]
        names = (needed, f"{needed}_squared") if metric.of else (needed,)
        return (
            values_of(metric, {name: [row[name] for row in rows] for name in names}) if rows else np.array([])
        )

    compared = [(each, _compare(partial(values, each), partial(estimate_of, each))) for each in game.metrics]
    return [
        (metric, comparison)
        for metric, comparison in compared
        if any(side.mean if metric.occasional else side.tables for side in comparison.sides)
    ]


def _compare(values_for: Callable[[int], Values], estimate: Callable[[Values], Estimate]) -> Comparison:
    first, second = (
        Figure(
            len(values),
            float(values.mean()) if len(values) else None,
            estimate(values) if len(values) >= FEWEST_TABLES else None,
        )
        for values in map(values_for, SIDES)
    )
    if first.estimate is None or second.estimate is None:
        return Comparison((first, second), None)
    return Comparison((first, second), intervals.unpaired_gap(second.estimate, first.estimate))
