"""What a fight is worth, in cards, when some of its cards are unknown."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from engine.battle_lines.bots.counting import Candidates
from engine.battle_lines.options import Options
from engine.battle_lines.view import View
from engine.cards import ACE, KING, TWO, VALUE, Card

# The values that a card may have, each with its chance.
Odds: TypeAlias = tuple[tuple[int, float], ...]

VALUES = range(TWO, ACE + 1)
MIDDLE = (TWO + ACE) / 2
ANY_CARD: Odds = tuple((value, 1 / len(VALUES)) for value in VALUES)
KNOWN: dict[Card, Odds] = {card: ((value, 1.0),) for card, value in VALUE.items()}

# A recycled card fights again, so a high one is worth more than a low one.
HANDS_TO_COME_ROUND = 4
WORTH_PER_RANK = 0.2
KING_BONUS = 3.0


class Worths(NamedTuple):
    per_rank: float
    king_bonus: float

    def of(self, value: int) -> float:
        return 1 + self.per_rank * (value - MIDDLE) + self.king_bonus * (value == KING)


class Stakes(NamedTuple):
    options: Options
    worths: Worths


def stakes_in(view: View) -> Stakes:
    options = view.options
    comes_round = options.recycle != "off" and options.max_hands - view.hand >= HANDS_TO_COME_ROUND
    return Stakes(options, Worths(WORTH_PER_RANK * comes_round, KING_BONUS * (options.recycle == "kings")))


def odds_of(candidates: Candidates) -> Odds:
    total = sum(candidates.values())
    chances: defaultdict[int, float] = defaultdict(float)
    for card, weight in candidates.items():
        chances[VALUE[card]] += weight / total
    return tuple(chances.items())


@lru_cache(maxsize=4096)
def duel(attacker: Odds, target: Odds, worths: Worths, deuces_over_aces: bool) -> float:
    """What one card can expect to gain by attacking another. A battle is taken to be even."""
    gain = 0.0
    for own, own_chance in attacker:
        for theirs, chance in target:
            lead = own - theirs
            if deuces_over_aces and abs(lead) == ACE - TWO:
                lead = -lead
            if lead:
                gain += own_chance * chance * (worths.of(theirs) if lead > 0 else -worths.of(own))
    return gain


def flank(first: int, second: int, target: Odds, worths: Worths) -> float:
    """The same for two cards together. They risk two cards to win one, in a battle too."""
    at_risk = worths.of(first) + worths.of(second)
    gain = 0.0
    for theirs, chance in target:
        lead = first + second - theirs
        wins = 0.5 if lead == 0 else float(lead > 0)
        gain += chance * (wins * worths.of(theirs) - (1 - wins) * at_risk)
    return gain
