"""Seat 0's chance of winning: each advantage that a spectator can count, over the luck that is still to come.

Every feature changes sign with the seats, so an even position is 50%.
"""

from collections import Counter
from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

from engine.battle_lines.bots import fitted_presets
from engine.battle_lines.bots.counting import Candidates, CardCount
from engine.battle_lines.bots.fitted import WEIGHTS
from engine.battle_lines.bots.normal import plan_for
from engine.battle_lines.bots.planning import troops
from engine.battle_lines.bots.stakes import MIDDLE, odds_of, stakes_in
from engine.battle_lines.events import MatchEnded
from engine.battle_lines.options import PRESETS, Options
from engine.battle_lines.state import HAND_SIZE, SEATS, other
from engine.battle_lines.view import View
from engine.cards import ACE, KING
from engine.entries import Seat
from engine.events import Event
from engine.options import OptionSet
from engine.search.forecast import Features, chance_from, weighed

# In fights' worth of luck, a fight between two unknown cards being 1.
LUCK_OF_A_HIDDEN_CARD = 0.35
LUCK_OF_A_CHOICE = 0.1
LUCK_AT_LEAST = 0.15
# In hands: when recycled cards come round, and when they have mostly decided the game.
SOON, EVENTUALLY = 5, 30


class _Worth(NamedTuple):
    """What some cards can be expected to hold."""

    strength: float  # ranks above the middle one
    aces: float
    kings: float


def _worth(cards: Iterable[Candidates]) -> _Worth:
    cards = list(cards)
    distinct, strength, aces, kings = {id(each): each for each in cards}, 0.0, 0.0, 0.0
    for key, count in Counter(map(id, cards)).items():
        for value, chance in odds_of(distinct[key]):
            strength += count * chance * (value - MIDDLE)
            aces += count * chance * (value == ACE)
            kings += count * chance * (value == KING)
    return _Worth(strength, aces, kings)


def _ahead(first: Iterable[Candidates], second: Iterable[Candidates]) -> _Worth:
    return _Worth(*(own - theirs for own, theirs in zip(_worth(first), _worth(second), strict=True)))


def _sign(seat: Seat | None) -> int:
    return 0 if seat is None else 1 - 2 * seat


class WinChance:
    def __init__(self, options: Options) -> None:
        self._count = CardCount(options)
        self._outcome: float | None = None
        preset = next((each.id for each in PRESETS if OptionSet(Options).read(each.options) == options), "")
        self._weights = fitted_presets.WEIGHTS.get(preset) or WEIGHTS[options.recycle]

    def is_telling(self, players: int) -> bool:
        return True

    def follow(self, event: Event) -> None:
        if isinstance(event, MatchEnded):
            self._outcome = (0 in event.winners) / len(event.winners)
        self._count.follow(event)
        del self._count.hands[:-1]

    def outlook(self, view: View) -> float:
        if self._outcome is not None:
            return self._outcome
        return chance_from(weighed(self.features(view), self._weights))

    def features(self, view: View) -> Features:
        options, count = view.options, self._count
        slots = [[slot for slot, seen in enumerate(side.line) if seen] for side in view.sides]
        lines = [[count.hands[-1].lines[seat][slot] for slot in slots[seat]] for seat in SEATS]
        fights = min(map(len, slots))
        hidden = sum(len(card) > 1 for line in lines for card in line) if fights else 0
        later = min(side.deck_size for side in view.sides)
        if options.recycle != "off":
            later = HAND_SIZE * min(options.max_hands - view.hand, EVENTUALLY)
        elif options.short_hand == "skip":
            later -= later % HAND_SIZE
        luck = sqrt(later + LUCK_OF_A_HIDDEN_CARD * hidden + LUCK_OF_A_CHOICE * fights + LUCK_AT_LEAST)

        owned = [
            side.deck_size + side.pile_size + len(left) for side, left in zip(view.sides, slots, strict=True)
        ]
        at_stake = sum(len(view.fight.cards_of(seat)) for seat in SEATS) if view.fight else 0
        at_stake *= _sign(view.fight.winner) if view.fight and view.phase == "answering" else 0
        mover = other(view.fight.attacker or 0) if view.fight and view.phase == "answering" else view.actor
        share_to_fight = min(1, later / max(1, *(side.deck_size for side in view.sides)))
        advantages = {
            "lead": owned[0] - owned[1],
            "at_stake": at_stake,
            "best_play": self._best_play(view, slots, mover),
            "lines": _ahead(*lines).strength if fights else 0,
            "move": _sign(mover) * (fights > 1),
            "move_in_even_lines": _sign(mover) * (fights > 1 and fights % 2 == 0),
            "decks": _ahead(count.deck(0), count.deck(1)).strength * share_to_fight,
            "hole_ace": view.sides[0].ace_in_hole - view.sides[1].ace_in_hole,
        }
        features = {name: value / luck for name, value in advantages.items()}
        features["lead_near_the_end"] = advantages["lead"] / luck**2
        if options.recycle != "off":
            features |= self._in_the_long_run(view, lines, advantages["lead"], luck)
        return features

    def _best_play(self, view: View, slots: list[list[int]], mover: Seat | None) -> float:
        if mover is None:
            return 0
        plan = plan_for(self._count.hands[-1], stakes_in(view))
        return _sign(mover) * plan.best(troops(0, *slots), mover)[0]

    def _in_the_long_run(
        self, view: View, lines: list[list[Candidates]], lead: float, luck: float
    ) -> Features:
        count, hands_left = self._count, view.options.max_hands - view.hand
        worth = _ahead(*([*count.deck(seat), *count.pile(seat), *lines[seat]] for seat in SEATS))
        soon, eventually = min(1, hands_left / SOON), min(1, hands_left / EVENTUALLY)
        features = {"lead_eventually": lead * eventually}
        for name, value in worth._asdict().items():
            features |= {f"{name}_soon": value * soon / luck, f"{name}_eventually": value * eventually}
        return features | {"nearly_all_kings": (worth.kings / 4) ** 3}
