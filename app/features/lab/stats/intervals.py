"""95% intervals. Every array holds one number for each match, since only matches are independent."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import special  # `scipy.stats` would cost a worker 45 MB more

from app.features.lab.stats.estimates import Estimate

Values: TypeAlias = NDArray[np.float64]
CONFIDENCE = 0.95
_Z = float(special.ndtri((1 + CONFIDENCE) / 2))


def mean(values: Values) -> Estimate:
    """Student's t interval."""
    centre = float(values.mean())
    reach = float(
        special.stdtrit(len(values) - 1, (1 + CONFIDENCE) / 2) * values.std(ddof=1) / len(values) ** 0.5
    )
    return Estimate(centre, centre - reach, centre + reach)


def share(values: Values) -> Estimate:
    """Wilson's interval for values from 0 to 1, which keeps its width when every match agrees.

    Fractions, such as half a win for a draw, vary less than yes-or-no answers. They count as the larger
    number of answers that would be as precise (Korn and Graubard's effective sample size). But a few matches
    may have missed an outcome at either end, so it always reaches as far as Wilson's does after none.
    """
    centre, variance, count = float(values.mean()), float(values.var()), len(values)
    unseen = _Z**2 / (count + _Z**2)
    low, high = centre * (1 - unseen), centre + (1 - centre) * unseen
    if variance > 0 and 0 < centre < 1:
        pull = _Z**2 * variance / (count * centre * (1 - centre))
        reach = (pull * centre * (1 - centre) + pull**2 / 4) ** 0.5
        low = min(low, (centre + pull / 2 - reach) / (1 + pull))
        high = max(high, (centre + pull / 2 + reach) / (1 + pull))
    return Estimate(centre, low, high, "share")


def bounded_mean(values: Values, least: float, most: float) -> Estimate:
    """For a short scale: the wider of Student's interval and Wilson's, so that agreement is not certainty."""
    student, wilson = mean(values), share((values - least) / (most - least))
    low, high = (least + (most - least) * end for end in (wilson.low, wilson.high))
    return Estimate(student.mean, max(least, min(student.low, low)), min(most, max(student.high, high)))


def unpaired_gap(this: Estimate, that: Estimate) -> Estimate:
    """The difference between two separate samples, by Newcombe's square-and-add of their intervals."""
    centre = this.mean - that.mean
    down = float(np.hypot(this.mean - this.low, that.high - that.mean))
    up = float(np.hypot(this.high - this.mean, that.mean - that.low))
    return Estimate(centre, centre - down, centre + up, "share_gap" if this.unit == "share" else "gap")


def mean_gap(these: Values, those: Values) -> Estimate:
    """The paired t interval, for matches on the same deals."""
    return mean(these - those)._replace(unit="gap")


def share_gap(these: Values, those: Values) -> Estimate:
    """The paired difference of two shares: the deals that gained, less the deals that lost.

    Each has Wilson's interval, and the two are joined by Newcombe's square-and-add. Unlike a t interval,
    it does not claim certainty when no deal has differed yet.
    """
    gains, losses = np.maximum(these - those, 0), np.maximum(those - these, 0)
    gained, lost = share(gains), share(losses)
    correlation = float(np.corrcoef(gains, losses)[0, 1]) if np.ptp(gains) and np.ptp(losses) else 0

    def joined(one: float, other: float) -> float:
        return float(np.sqrt(one**2 + other**2 - 2 * correlation * one * other))

    centre = gained.mean - lost.mean
    down = joined(gained.mean - gained.low, lost.high - lost.mean)
    up = joined(gained.high - gained.mean, lost.mean - lost.low)
    return Estimate(centre, centre - down, centre + up, "share_gap")


def spread_terms(means: Values, mean_squares: Values) -> Values:
    """Each match's part in the standard deviation of all rounds, by the delta method.

    Their mean is that deviation, so they can be treated like any other number of a match.
    """
    centre = means.mean()
    squared_distances: Values = mean_squares - 2 * centre * means + centre**2
    deviation = float(np.sqrt(max(0, squared_distances.mean())))
    if deviation < 1e-6:
        return np.zeros_like(means)
    return deviation + (squared_distances - deviation**2) / (2 * deviation)
