"""Counting cards: where one seat last knew each card to go."""

from array import array
from collections.abc import Iterable

from engine.battle_lines.events import (
    AceOffered,
    Fought,
    LeftoversKept,
    LineDealt,
    LinesShown,
    Recycled,
    Spied,
    SpyReported,
)
from engine.battle_lines.options import Options
from engine.battle_lines.state import HOLE_ACES, Fight, other
from engine.cards import DECK, RANKS, SUITS, TWO, VALUE, Card, is_red
from engine.entries import Seat
from engine.events import Event

FOLLOWED = (Fought, LineDealt, LinesShown, LeftoversKept, Spied, SpyReported, AceOffered, Recycled)

# A place is where its counts begin. Of two decks, piles or lines, the observer's own is first.
UNSEEN, OWN_DECK, RIVAL_DECK, OWN_PILE, RIVAL_PILE, AT_STAKE, OWN_LINE, RIVAL_LINE = (
    number * len(RANKS) for number in range(8)
)
_NOTHING_SEEN = array("f", [len(SUITS)] * len(RANKS) + [0] * RIVAL_LINE)
_NOWHERE_KNOWN = dict.fromkeys(DECK, UNSEEN)
_RANK = {card: VALUE[card] - TWO for card in DECK}


class Whereabouts:
    """A card that went into a deck counts there until it is seen again, though it may have been dealt."""

    def __init__(self, options: Options, seat: Seat) -> None:
        self._rival, by_seat = other(seat), 1 if seat == 0 else -1
        self._decks = (OWN_DECK, RIVAL_DECK)[::by_seat]
        self._piles = (OWN_PILE, RIVAL_PILE)[::by_seat]
        self._lines = (OWN_LINE, RIVAL_LINE)[::by_seat]
        self._places = _NOWHERE_KNOWN.copy()
        self.by_place = _NOTHING_SEEN[:]  # how many of each rank are in each place
        for owner, deck in enumerate(self._decks):
            if options.symmetric:
                self._put([card for card in DECK if is_red(card) == (owner == 0)], deck)
            if options.ace_in_the_hole:
                self._put([HOLE_ACES[owner]], deck)

    def follow(self, event: Event) -> None:
        if type(event) is Fought:
            self._take(event.fight)
        elif type(event) is LineDealt:
            self._put(event.cards, OWN_LINE)
        elif type(event) is LinesShown:
            self._put(filter(None, event.lines[self._rival]), RIVAL_LINE)
        elif type(event) is AceOffered:
            self._put(event.fight.cards_of(0) + event.fight.cards_of(1), AT_STAKE)
        elif type(event) is Spied:
            self._put([event.jack], self._lines[event.seat])
        elif type(event) is SpyReported:
            self._put([event.card], RIVAL_LINE)
        elif type(event) is LeftoversKept:
            self._put(self._cards_in(self._lines[event.seat]), self._piles[event.seat])
        elif type(event) is Recycled:
            self._put(self._cards_in(self._piles[event.seat]), self._decks[event.seat])

    def _take(self, fight: Fight) -> None:
        if fight.winner is None:
            for seat, pile in enumerate(self._piles):
                self._put(fight.cards_of(seat), pile)
        else:
            for _, (first, second) in fight.clashes:
                self._put(first + second, self._piles[fight.winner])

    def _cards_in(self, place: int) -> list[Card]:
        return [card for card, known in self._places.items() if known == place]

    def _put(self, cards: Iterable[Card], place: int) -> None:
        counts, places = self.by_place, self._places
        for card in cards:
            rank = _RANK[card]
            counts[places[card] + rank] -= 1
            counts[place + rank] += 1
            places[card] = place
