"""Which cards fit which."""

from collections.abc import Iterable

from engine.cards import DECK, SUITS, Card, Cards

LADDER = "A23456789TJQK"


def _neighbours(rank: str, wrap: bool) -> str:
    ladder = LADDER[-1] + LADDER + LADDER[0] if wrap else f" {LADDER} "
    rung = LADDER.index(rank) + 1
    return (ladder[rung - 1] + ladder[rung + 1]).strip()


# Indexed by the `wrap` option, then by card: the ranks next to that card's.
NEIGHBOURS: dict[bool, dict[Card, str]] = {
    wrap: {card: _neighbours(card[0], wrap) for card in DECK} for wrap in (False, True)
}
_HAND_ORDER = {card: (LADDER.index(card[0]), SUITS.index(card[1])) for card in DECK}


def fits(card: Card, head: Card, wrap: bool) -> bool:
    return card[0] in NEIGHBOURS[wrap][head]


def fitting(hand: Cards, heads: Iterable[Card], wrap: bool) -> Cards:
    """The cards of a hand that fit some head."""
    ranks = "".join([NEIGHBOURS[wrap][head] for head in heads])
    return tuple(card for card in hand if card[0] in ranks)


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=_HAND_ORDER.__getitem__))
