"""The search's values as points of the table's score."""

from engine.sight import Sight

TRIFLE = 0.5


def price(sight: Sight, gap: float) -> float:
    """The search rates in points already, but no move can lose more than the round still pays."""
    return min(gap, float(sight.view.base)) if gap >= TRIFLE else 0
