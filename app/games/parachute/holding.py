"""What holding cards back costs, as far as a view shows it."""

from engine.entries import Seat
from engine.parachute.ranks import fitting
from engine.parachute.scoring import holding_cost
from engine.parachute.view import View


def cost_of_ending(view: View) -> int:
    """What the active player would add to their debt by ending the turn now."""
    hand, heads = view.seats[view.turn.seat].hand or (), (head.card for head in view.heads)
    cost = holding_cost(view.options)
    return cost and cost * len(fitting(hand, heads, view.options.wrap))


def debt(view: View, seat: Seat) -> int:
    """What the seat is to pay when this round ends, if the round gives it that much. 0 where it is secret."""
    return holding_cost(view.options) * (view.seats[seat].held or 0)
