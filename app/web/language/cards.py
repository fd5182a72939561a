"""Cards by name."""

from app.web.language.words import _
from engine.cards import Card
from engine.refusals import Phrase

_SUITS = {"C": Phrase("clubs"), "D": Phrase("diamonds"), "H": Phrase("hearts"), "S": Phrase("spades")}
_COURTS = {"J": Phrase("jack"), "Q": Phrase("queen"), "K": Phrase("king"), "A": Phrase("ace")}
# Articles and plurals depend on the word, so each rank has its own.
_ONE_AND_SEVERAL = {
    "2": (Phrase("a 2"), Phrase("2s")),
    "3": (Phrase("a 3"), Phrase("3s")),
    "4": (Phrase("a 4"), Phrase("4s")),
    "5": (Phrase("a 5"), Phrase("5s")),
    "6": (Phrase("a 6"), Phrase("6s")),
    "7": (Phrase("a 7"), Phrase("7s")),
    "8": (Phrase("an 8"), Phrase("8s")),
    "9": (Phrase("a 9"), Phrase("9s")),
    "T": (Phrase("a 10"), Phrase("10s")),
    "J": (Phrase("a jack"), Phrase("jacks")),
    "Q": (Phrase("a queen"), Phrase("queens")),
    "K": (Phrase("a king"), Phrase("kings")),
    "A": (Phrase("an ace"), Phrase("aces")),
}
_HOW_MANY = {2: Phrase("two %(ranks)s"), 3: Phrase("three %(ranks)s"), 4: Phrase("four %(ranks)s")}


def rank_name(card: Card) -> str:
    """A card's rank, or a bare rank: "7", "10", "queen"."""
    rank = card[0]
    return _(_COURTS[rank]) if rank in _COURTS else rank.replace("T", "10")


def card_name(card: Card) -> str:
    return _("%(rank)s of %(suit)s", rank=rank_name(card), suit=_(_SUITS[card[1]]))


def a_rank(card: Card, count: int = 1) -> str:
    """Some cards of this one's rank: "an 8", "two 7s"."""
    one, several = _ONE_AND_SEVERAL[card[0]]
    return _(one) if count == 1 else _(_HOW_MANY[count], ranks=_(several))
