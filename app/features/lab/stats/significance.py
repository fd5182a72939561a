"""Which of many differences are more than chance."""

from collections.abc import Sequence

import numpy as np
from scipy import special

from app.features.lab.stats.intervals import CONFIDENCE, Values

ROUNDING = 1e-9


def unequal_pairs(these: Values, those: Values) -> int:
    return int((np.abs(these - those) > ROUNDING).sum())


def paired_p_value(these: Values, those: Values) -> float:
    """The paired t test's, but never less than the chance that all unequal pairs lean one way by luck.

    Without that floor, two or three pairs that happen to differ alike would count as proof.
    """
    gaps, floor = these - those, min(1, 2.0 ** (1 - unequal_pairs(these, those)))
    if np.ptp(gaps) < ROUNDING:
        return floor
    t = gaps.mean() / gaps.std(ddof=1) * len(gaps) ** 0.5
    return max(floor, float(2 * special.stdtr(len(gaps) - 1, -abs(t))))


def effect_size(these: Values, those: Values) -> float:
    """The gap in standard deviations of one match, by which figures in different units can be ranked."""
    spread = float(np.sqrt((these.var() + those.var()) / 2))
    return abs(float(these.mean() - those.mean())) / max(spread, ROUNDING)


def beyond_chance(p_values: Sequence[float]) -> set[int]:
    """The indexes that pass Holm's test. At most one time in twenty does any pass by chance alone."""
    passed: set[int] = set()
    for index in sorted(range(len(p_values)), key=p_values.__getitem__):
        if p_values[index] > (1 - CONFIDENCE) / (len(p_values) - len(passed)):
            break
        passed.add(index)
    return passed
