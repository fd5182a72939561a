"""The search's values as points."""

from engine.parachute.scoring import holding_cost
from engine.parachute.view import View
from engine.sight import Sight

TRIFLE = 0.5


def price(sight: Sight, gap: float) -> float:
    """The search rates in points already, but no move can lose more than the round still pays."""
    view: View = sight.view
    at_stake = view.base + (view.seats[sight.seat].courtesy if holding_cost(view.options) else 0)
    return min(gap, float(at_stake)) if gap >= TRIFLE else 0
