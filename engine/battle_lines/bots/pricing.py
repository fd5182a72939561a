"""The search's values as chances of winning."""

from math import sqrt
from statistics import NormalDist

from engine.battle_lines.bots.lookahead import FIGHT_VARIANCE
from engine.battle_lines.state import HAND_SIZE
from engine.battle_lines.view import View
from engine.sight import Sight

TRIFLE = 0.005
MOST_HANDS_AHEAD = 30  # by when recycled cards have mostly decided the game


def price(sight: Sight, gap: float) -> float:
    view: View = sight.view
    if view.phase == "answering":
        # The ace's values are cards that change sides, of which a fight's gain counts half.
        lost = _chance_in(view, sight.seat, gap / 2)
    else:
        lost = gap / 100 if view.options.recycle == "off" else _chance_in(view, sight.seat, gap)
    return min(1, lost) if lost >= TRIFLE else 0


def _chance_in(view: View, seat: int, cards: float) -> float:
    owned = [side.deck_size + side.pile_size + sum(map(bool, side.line)) for side in view.sides]
    fights = min(side.deck_size for side in view.sides)
    if view.options.recycle != "off":
        fights = HAND_SIZE * min(view.options.max_hands - view.hand, MOST_HANDS_AHEAD)
    luck = NormalDist(0, sqrt(FIGHT_VARIANCE * (fights + sum(map(bool, view.sides[seat].line))) + 0.1))
    lead = owned[seat] - sum(owned) / 2
    return luck.cdf(lead + cards / 2) - luck.cdf(lead - cards / 2)
