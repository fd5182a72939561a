"""Parachute's legal moves, as cards to pick and heads to put them on."""

from collections.abc import Sequence

from app.web.language.cards import a_rank, rank_name
from app.web.language.terms import refusal_text
from app.web.language.words import _, cached_by_language
from app.web.table.controls import Offer
from engine.cards import Card, Cards
from engine.entries import Move
from engine.parachute.legality import misfit
from engine.parachute.moves import Assist, Lay, Place, Reserve
from engine.parachute.scoring import RESERVE_COST
from engine.parachute.state import WIDEST_FORK


def with_ids(hand: Cards) -> list[tuple[str, Card]]:
    """An id names its card, so that a selection stays with it. Two decks can put twins in one hand."""
    return [(f"card-{card}{'-twin' * hand[:index].count(card)}", card) for index, card in enumerate(hand)]


@cached_by_language(1024)
def what_it_needs(card: Card, wrap: bool) -> str:
    return refusal_text(misfit(card, wrap))


def offers(hand: Cards, legal: Sequence[Move], wrap: bool) -> tuple[Offer, ...]:
    held = with_ids(hand)
    if any(isinstance(move, Reserve) for move in legal):
        say = (
            _(
                "Tap the reserve above to lay your %(rank)s. It costs everyone %(points)s.",
                rank="{cards}",
                points=RESERVE_COST,
            ),
        )
        why = _("Your card does not fit there. Tap the marked reserve.")
        return (Offer("reserve", "card", tuple(name for name, _card in held), ("reserve",), say, why=why),)

    places: dict[str, dict[Place, None]] = {}
    for move in legal:
        if isinstance(move, Lay | Assist):
            card = move.cards[0] if isinstance(move, Lay) else move.card
            places.setdefault(card[0], {})[move.on] = None
    assisting = any(isinstance(move, Assist) for move in legal)
    return tuple(
        _offer([each for each in held if each[1][0] == rank], list(heads), assisting, wrap)
        for rank, heads in places.items()
    )


def _offer(same_rank: list[tuple[str, Card]], heads: list[Place], assisting: bool, wrap: bool) -> Offer:
    picks, card = tuple(name for name, _card in same_rank), same_rank[0][1]
    targets, why = tuple(f"head-{place}" for place in heads), what_it_needs(card, wrap)
    if assisting:
        say = _("Now tap a marked card above to help with your %(rank)s.", rank=rank_name(card))
        return Offer("assist", "card", picks, targets, (say,), why=why)
    most = min(len(picks), WIDEST_FORK)
    single = _("Now tap a marked card above to lay your %(rank)s on it.", rank=rank_name(card))
    if most > 1:
        single = _("Now tap a marked card above, or add another %(rank)s to fork.", rank=rank_name(card))
    forks = (
        _("Now tap a marked card above to fork with %(cards)s.", cards=a_rank(card, count))
        for count in range(2, most + 1)
    )
    return Offer("lay", "cards", picks, targets, (single, *forks), most=most, why=why)
