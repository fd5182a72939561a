"""How a hand may go on if one guess at the hidden cards is right, and what each way is worth."""

from collections.abc import Callable
from functools import cache
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from engine.battle_lines.bots.planning import Plan, Troops, is_over
from engine.battle_lines.bots.rival import Habit, Rival, Temper
from engine.battle_lines.state import HAND_SIZE, other
from engine.battle_lines.view import View
from engine.entries import Seat
from engine.refusals import Phrase

# In cards, squared: how much luck a later fight brings, and a battle.
FIGHT_VARIANCE = 0.8
BATTLE_VARIANCE = 4.0
# In cards: what skill gains in a later fight, by the rival's habit. It spares the bot some risks now.
EDGE: dict[Habit, float] = {"greedy": 0.05, "planned": 0.01, "careless": 0.12}
# In percent for each card: it still plays for cards when the game is as good as won or lost.
PRIDE = 0.01


class Goal(NamedTuple):
    meaning: str
    worth: Callable[[float, int], float]  # of a hand's gain in cards, with so many battles left to luck


def goal_in(view: View, seat: Seat, temper: Temper) -> Goal:
    if view.options.recycle != "off":
        return Goal(
            Phrase("cards gained in the rest of this hand, counting high cards for more"),
            lambda gain, _: gain,
        )
    owned = [side.deck_size + side.pile_size + sum(map(bool, side.line)) for side in view.sides]
    lead = (owned[seat] - owned[other(seat)]) / 2
    reserves = min(side.deck_size for side in view.sides)
    later_fights = reserves - reserves % HAND_SIZE if view.options.short_hand == "skip" else reserves
    lead += sum(chance * EDGE[habit] for habit, chance in temper.items()) * (reserves - reserves % HAND_SIZE)

    @cache
    def chance_to_win(gain: float, battles: int) -> float:
        variance = FIGHT_VARIANCE * later_fights + BATTLE_VARIANCE * min(battles, reserves)
        # The sliver of variance makes a draw count as half a win, and one card more as a whole one.
        return 100 * NormalDist(0, sqrt(variance + 0.1)).cdf(lead + gain) + PRIDE * gain

    return Goal(Phrase("the bot’s estimate of its chance to win, in percent"), chance_to_win)


class Lookahead:
    def __init__(self, plan: Plan, rival: Rival, temper: Temper, goal: Goal) -> None:
        self.rival = rival
        self._plan, self._temper, self._goal = plan, temper, goal
        self._seat = other(rival.seat)
        self._own_gains, self._rival_gains = rival.gains[self._seat], rival.gains[rival.seat]
        self._replies: dict[Troops, list[tuple[Troops, float]]] = {}

    def after_attack(self, standing: Troops, attack: Troops, gain: float = 0.0, battles: int = 0) -> float:
        won = self._own_gains[attack]
        return self.rival_to_move(standing ^ attack, gain + won, battles + (not won))

    def rival_to_move(self, standing: Troops, gain: float = 0.0, battles: int = 0) -> float:
        if is_over(standing):
            return self._goal.worth(gain, battles)
        if standing not in self._replies:
            self._replies[standing] = list(self.rival.attacks(standing, self._temper))
        total = 0.0
        for attack, chance in self._replies[standing]:
            lost = self._rival_gains[attack]
            total += chance * self.bot_to_move(standing ^ attack, gain - lost, battles + (not lost))
        return total

    def bot_to_move(self, standing: Troops, gain: float = 0.0, battles: int = 0) -> float:
        """Later attacks follow the plan, which does not know the guess: the bot will not know it either."""
        if is_over(standing):
            return self._goal.worth(gain, battles)
        return self.after_attack(standing, self._plan.best(standing, self._seat)[1], gain, battles)
