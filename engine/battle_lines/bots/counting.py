"""Counting cards: what a seat can tell of each card from the events that it was shown."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeAlias

from engine.battle_lines.events import (
    Fought,
    HandBegan,
    LeftoversKept,
    LineDealt,
    LinesShown,
    Recycled,
    Spied,
    SpyReported,
)
from engine.battle_lines.moves import Attack, Slot
from engine.battle_lines.options import Options
from engine.battle_lines.state import DECK_SIZE, HOLE_ACES, SEATS, Fight, other
from engine.cards import DECK, Card, is_red
from engine.entries import Seat
from engine.events import Event

# The cards that one card may be, each with a weight. Cards that were shuffled together share one.
Candidates: TypeAlias = dict[Card, float]


@dataclass
class Hand:
    """A hand as one seat knows it. Its lines keep the cards that have fought."""

    lines: list[list[Candidates]]  # by seat, then slot
    up: list[set[Slot]] = field(default_factory=lambda: [set(), set()])
    spied_on: list[set[Slot]] = field(default_factory=lambda: [set(), set()])
    attacks: list[Attack] = field(default_factory=list)

    def left(self, seat: Seat) -> list[Slot]:
        """The slots whose cards have not fought."""
        gone = [slot for each in self.attacks for slot in (each.slots if each.seat == seat else [each.at])]
        return [slot for slot in range(len(self.lines[seat])) if slot not in gone]


def recall(options: Options, events: Iterable[Event]) -> list[Hand]:
    """Every hand so far. The last is the one in play."""
    count = CardCount(options)
    for event in events:
        count.follow(event)
    return count.hands


class CardCount:
    """Follows every card through decks, lines and piles, whether or not it has been seen."""

    def __init__(self, options: Options) -> None:
        holes = HOLE_ACES if options.ace_in_the_hole else ()
        pack = [card for card in DECK if card not in holes]
        if options.symmetric:
            self._unseen = [{card: 1.0 for card in pack if is_red(card) == (seat == 0)} for seat in SEATS]
        else:
            self._unseen = [dict.fromkeys(pack, 1.0)]
        self._decks = [[self._unseen[0]] * DECK_SIZE, [self._unseen[-1]] * DECK_SIZE]
        for deck, ace in zip(self._decks, holes, strict=False):
            deck[-1] = {ace: 1.0}
        self._piles: list[list[Candidates]] = [[], []]
        self.hands: list[Hand] = []

    def deck(self, seat: Seat) -> list[Candidates]:
        return self._decks[seat]

    def pile(self, seat: Seat) -> list[Candidates]:
        return self._piles[seat]

    def follow(self, event: Event) -> None:
        match event:
            case Fought(fight):
                self._take(fight)
            case HandBegan(size=size):
                self.hands.append(Hand([deck[: size - 1] for deck in self._decks]))
                self._decks = [deck[size - 1 :] for deck in self._decks]
            case LineDealt(seat, cards):
                self.hands[-1].lines[seat] = [self._seen(card) for card in cards]
            case LinesShown(lines):
                for seat in SEATS:
                    self._turn_up(seat, enumerate(lines[seat]))
            case Spied(seat, slot, spy, at):
                self._turn_up(seat, [(slot, spy)])
                self.hands[-1].spied_on[other(seat)].add(at)
            case SpyReported(seat, at, card):
                self.hands[-1].lines[other(seat)][at] = self._seen(card)
            case LeftoversKept(seat):
                hand = self.hands[-1]
                self._piles[seat] += [hand.lines[seat][slot] for slot in hand.left(seat)]
            case Recycled(seat):
                self._recycle(seat)

    def _seen(self, card: Card) -> Candidates:
        for candidates in self._unseen:
            candidates.pop(card, None)
        return {card: 1.0}

    def _turn_up(self, seat: Seat, faces: Iterable[tuple[Slot, Card | None]]) -> None:
        hand = self.hands[-1]
        for slot, card in faces:
            if card:
                hand.lines[seat][slot] = self._seen(card)
                hand.up[seat].add(slot)

    def _take(self, fight: Fight) -> None:
        for clash in fight.clashes:
            for seat, cards in enumerate(clash.cards):
                seen = [self._seen(card) for card in cards]
                self._piles[seat if fight.winner is None else fight.winner] += seen
                if clash.kind == "opening" and fight.at is not None:
                    slots = fight.slots if seat == fight.attacker else (fight.at,)
                    for slot, card in zip(slots, seen, strict=True):
                        self.hands[-1].lines[seat][slot] = card
                elif seen:
                    deck = self._decks[seat]
                    del deck[deck.index(seen[0]) if clash.kind == "ace" else 0]
        if fight.attacker is not None and fight.at is not None:
            self.hands[-1].attacks.append(Attack(fight.attacker, fight.slots, fight.at))

    def _recycle(self, seat: Seat) -> None:
        pile, self._piles[seat] = self._piles[seat], []
        mixed: Candidates = {}
        for candidates in pile:
            total = sum(candidates.values())
            for card, weight in candidates.items():
                mixed[card] = mixed.get(card, 0.0) + weight / total
        self._decks[seat] += [mixed] * len(pile)
        in_use = {id(each): each for cards in (*self._decks, *self._piles) for each in cards}
        self._unseen = [each for each in (*self._unseen, mixed) if id(each) in in_use]
