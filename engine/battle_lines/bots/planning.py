"""The best order of fights for the rest of a hand, with unknown cards taken at their average."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations
from typing import TypeAlias

from engine.battle_lines.bots.stakes import Odds, Stakes, duel, flank
from engine.battle_lines.moves import Slot, Slots
from engine.battle_lines.state import HAND_SIZE, SEATS, other
from engine.entries import Seat

# A set of cards in the two lines, as bits: those still standing, or those that meet in one fight.
Troops: TypeAlias = int

_BITS = [[1 << (seat * HAND_SIZE + slot) for slot in range(HAND_SIZE)] for seat in SEATS]
_FIRST_LINE, _SECOND_LINE = map(sum, _BITS)


def troops(seat: Seat, own: Iterable[Slot], theirs: Iterable[Slot]) -> Troops:
    return sum([_BITS[seat][slot] for slot in own]) + sum([_BITS[other(seat)][slot] for slot in theirs])


@cache
def slots_of(standing: Troops, seat: Seat) -> Slots:
    return tuple(slot for slot, bit in enumerate(_BITS[seat]) if standing & bit)


def is_over(standing: Troops) -> bool:
    return not (standing & _FIRST_LINE and standing & _SECOND_LINE)


def is_forced(standing: Troops) -> bool:
    return standing.bit_count() == 2


class Plan:
    """Minimax over a hand, as it looks from one seat."""

    def __init__(self, lines: Sequence[Sequence[Odds]], stakes: Stakes) -> None:
        # By seat: what each attack gains for the seat that makes it.
        self.gains: list[dict[Troops, float]] = [{}, {}]
        for first, first_bit in zip(lines[0], _BITS[0], strict=False):
            for second, second_bit in zip(lines[1], _BITS[1], strict=False):
                gain = duel(first, second, stakes.worths, stakes.options.deuces_over_aces)
                self.gains[0][first_bit | second_bit] = gain
                self.gains[1][first_bit | second_bit] = -gain
        if stakes.options.flanking:
            for seat in SEATS:
                self._add_flanks(seat, lines[seat], lines[other(seat)], stakes)
        self._solved: list[dict[Troops, tuple[float, Troops]]] = [{}, {}]

    def _add_flanks(self, seat: Seat, own: Sequence[Odds], theirs: Sequence[Odds], stakes: Stakes) -> None:
        known = {slot: odds[0][0] for slot, odds in enumerate(own) if len(odds) == 1}
        flankers = [slot for slot, value in known.items() if value <= stakes.options.flank_limit]
        for pair in combinations(flankers, 2):
            for at, target in enumerate(theirs):
                gain = flank(known[pair[0]], known[pair[1]], target, stakes.worths)
                self.gains[seat][troops(seat, pair, [at])] = gain

    def worth(self, standing: Troops, seat: Seat, attack: Troops) -> float:
        """What the seat gains from this attack to the end of the hand."""
        return self.gains[seat][attack] - self.best(standing ^ attack, other(seat))[0]

    def best(self, standing: Troops, seat: Seat) -> tuple[float, Troops]:
        """The most that the seat to move can gain, and the attack that gains it."""
        solved = self._solved[seat]
        if standing not in solved:
            most, choice, rival = 0.0, 0, other(seat)
            if is_forced(standing) and not is_over(standing):
                most, choice = self.gains[seat][standing], standing
            elif not is_over(standing):
                for attack, gain in self.gains[seat].items():
                    if standing & attack == attack:
                        total = gain - self.best(standing ^ attack, rival)[0]
                        if not choice or total > most:
                            most, choice = total, attack
            solved[standing] = most, choice
        return solved[standing]
