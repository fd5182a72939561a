"""How the other player attacks, given their cards: greedily, by plan, or carelessly."""

from collections.abc import Iterator, Sequence, Set
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from engine.battle_lines.bots.counting import Hand
from engine.battle_lines.bots.easy import pairing
from engine.battle_lines.bots.guessing import Lines
from engine.battle_lines.bots.planning import Plan, Troops, is_forced, slots_of, troops
from engine.battle_lines.bots.stakes import ANY_CARD, KNOWN, Stakes
from engine.battle_lines.moves import Slot
from engine.battle_lines.state import other
from engine.entries import Seat

Habit: TypeAlias = Literal["greedy", "planned", "careless"]
Temper: TypeAlias = dict[Habit, float]  # the chance that a rival has each habit

FIRST_IMPRESSION: Temper = {"greedy": 0.4, "planned": 0.3, "careless": 0.3}
HANDS_REMEMBERED = 4
SLIP = 0.08  # how often anyone departs from their habit
UNLIKELY = 0.1  # a habit with a smaller chance is not worth the search
AS_GOOD = 0.02  # in cards: a planner may make any attack that is this close to its best


class Exposure(NamedTuple):
    """The slots of the bot's line that the rival can see."""

    up: Set[Slot]
    spied_on: Set[Slot]


class Rival:
    def __init__(self, seat: Seat, lines: Lines, exposure: Exposure, stakes: Stakes) -> None:
        self.seat, self.lines = seat, lines
        self._exposure, self._stakes = exposure, stakes

    @cached_property
    def gains(self) -> list[dict[Troops, float]]:
        """By seat: what each attack truly gains."""
        return Plan([[KNOWN[card] for card in line] for line in self.lines], self._stakes).gains

    def attacks(self, standing: Troops, temper: Temper) -> Iterator[tuple[Troops, float]]:
        """The attacks to expect, each with its chance."""
        if is_forced(standing):
            yield standing, 1.0
            return
        for habit, chance in temper.items():
            attacks = self._by_habit(habit, standing)
            for attack in attacks:
                yield attack, chance / len(attacks)

    def explains(self, hand: Hand, temper: Temper) -> Temper:
        """Each habit's chance, times the chance that it makes the attacks that the rival made in a hand."""
        chances = dict(temper)
        standing = troops(0, *(range(len(line)) for line in self.lines))
        for attack in hand.attacks:
            made = troops(attack.seat, attack.slots, [attack.at])
            if attack.seat == self.seat and not is_forced(standing):
                slip = SLIP / len(self._by_habit("careless", standing))
                for habit in chances:
                    attacks = self._by_habit(habit, standing)
                    chances[habit] *= slip + (1 - SLIP) * (made in attacks) / len(attacks)
            standing ^= made
        return chances

    def _by_habit(self, habit: Habit, standing: Troops) -> list[Troops]:
        if habit == "greedy":
            return self._greedy(standing)
        every = [attack for attack in self.gains[self.seat] if standing & attack == attack]
        if habit == "careless":
            return every
        worths = [self._plan.worth(standing, self.seat, attack) for attack in every]
        good = max(worths) - AS_GOOD
        return [attack for attack, worth in zip(every, worths, strict=True) if worth >= good]

    @cached_property
    def _plan(self) -> Plan:
        seen = {*self._exposure.up, *self._exposure.spied_on}
        lines = [
            [KNOWN[card] if seat == self.seat or slot in seen else ANY_CARD for slot, card in enumerate(line)]
            for seat, line in enumerate(self.lines)
        ]
        return Plan(lines, self._stakes)

    def _greedy(self, standing: Troops) -> list[Troops]:
        seat, targets = self.seat, slots_of(standing, other(self.seat))
        own = {slot: self.lines[seat][slot] for slot in slots_of(standing, seat)}
        face_up = {at: self.lines[other(seat)][at] for at in targets if at in self._exposure.up}
        slot, at = pairing(own, face_up, self._stakes.options)
        return [troops(seat, [slot], [each]) for each in (targets if at is None else [at])]


def temper_in(hands: Sequence[Hand], seat: Seat, stakes: Stakes) -> Temper:
    """What the latest finished hands say of the way that a seat plays."""
    temper = FIRST_IMPRESSION
    for hand in hands[-HANDS_REMEMBERED:]:
        if all(len(candidates) == 1 for line in hand.lines for candidates in line):
            lines = tuple(tuple(card for candidates in line for card in candidates) for line in hand.lines)
            exposure = Exposure(hand.up[other(seat)], hand.spied_on[other(seat)])
            temper = Rival(seat, lines, exposure, stakes).explains(hand, temper)
    least = UNLIKELY * sum(temper.values())
    likely = {habit: weight for habit, weight in temper.items() if weight >= least}
    return {habit: weight / sum(likely.values()) for habit, weight in likely.items()}
