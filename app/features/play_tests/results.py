"""What a play-test has shown so far."""

from typing import NamedTuple

from app.features.lab.metrics import Metric
from app.features.lab.stats.estimates import Estimate

# With fewer tables than this on a side, no interval is given.
FEWEST_TABLES = 5


class Figure(NamedTuple):
    tables: int
    mean: float | None  # None without a table
    estimate: Estimate | None  # None with too few


class Comparison(NamedTuple):
    sides: tuple[Figure, Figure]
    gap: Estimate | None  # the second less the first


class Results(NamedTuple):
    ratings: Comparison
    metrics: list[tuple[Metric, Comparison]]

    @property
    def verdict(self) -> str:
        (first, second), gap = self.ratings
        if gap is None:
            return (
                f"Too few tables to say. Each side needs answers from {FEWEST_TABLES}, and so far the first "
                f"has {first.tables} and the second {second.tables}."
            )
        if gap.holds(0):
            return f"No clear difference yet: the second rules are rated {gap} against the first."
        return f"The second rules are rated {'higher' if gap.above(0) else 'lower'} than the first: {gap}."


_NO_TABLES = Figure(0, None, None)
NOTHING_YET = Results(Comparison((_NO_TABLES, _NO_TABLES), None), [])
