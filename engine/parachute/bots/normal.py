"""Plans its turn to get rid of cards, make heads and keep many ranks open. It always helps."""

from random import Random

from engine.entries import Move
from engine.parachute.bots.counts import BESIDE, TableCounts, not_among
from engine.parachute.bots.planning import plans
from engine.parachute.bots.wishes import granting
from engine.parachute.view import View
from engine.search.ranking import best_of
from engine.sight import Sight

CARD_LEFT = -10.0
HEAD = 3.0
OPEN_RANK = 1.0


def choose(sight: Sight, rng: Random) -> Move | None:
    view: View = sight.view
    still_out = not_among(view, ())
    wanted = [beside for rung, beside in enumerate(BESIDE[view.options.wrap]) if still_out[rung]]

    def rating(position: TableCounts) -> float:
        heads, hand = position
        open_ranks = sum([1 for below, above in wanted if heads[below] or heads[above]])
        return CARD_LEFT * sum(hand) + HEAD * sum(heads) + OPEN_RANK * open_ranks

    planned = plans(sight, rating, 0.0)
    best = best_of({move: plan.value for move, plan in planned.items() if move}, rng)
    return granting(sight, planned[best].end, rating) or best
