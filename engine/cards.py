"""Playing cards, written as a rank and a suit: `7H`, `TS`."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import TypeAlias

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

RANKS = "23456789TJQKA"
SUITS = "CDHS"
DECK: Cards = tuple(rank + suit for rank in RANKS for suit in SUITS)

TWO, JACK, KING, ACE = 2, 11, 13, 14
VALUE: dict[Card, int] = {card: RANKS.index(card[0]) + TWO for card in DECK}

_RANK_NAMES = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def is_red(card: Card) -> bool:
    return card[1] in "DH"


def rank_of(value: int) -> str:
    """The bare rank that has a value: "T" for 10."""
    return RANKS[value - TWO]


def rank_name(card: Card) -> str:
    """A card's rank, or a bare rank, as people say it: "7", "10", "queen"."""
    return _RANK_NAMES.get(card[0], card[0])


def a_rank(card: Card) -> str:
    """The rank with its article: "a 7", "an ace"."""
    return f"{'an' if card[0] in '8A' else 'a'} {rank_name(card)}"


def card_name(card: Card) -> str:
    return f"{rank_name(card)} of {_SUIT_NAMES[card[1]]}"


@dataclass(frozen=True)
class ThisCard:
    """One card, as a value in a refusal."""

    card: Card

    def __str__(self) -> str:
        return card_name(self.card)


@dataclass(frozen=True)
class AnyOfRank:
    """Some card of a rank, as a value in a refusal."""

    rank: str
    opens_sentence: bool = False

    def __str__(self) -> str:
        return a_rank(self.rank).capitalize() if self.opens_sentence else a_rank(self.rank)


def shuffled(cards: Iterable[Card], rng: Random) -> Cards:
    pack = list(cards)
    rng.shuffle(pack)
    return tuple(pack)


def same_cards(these: Iterable[Card], those: Iterable[Card]) -> bool:
    return sorted(these) == sorted(those)
