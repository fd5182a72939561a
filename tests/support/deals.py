"""Deals that put chosen cards where a test needs them."""

from engine.cards import DECK


def parachute_deal(centre, *hands):
    """The first round's deal. Each hand is some cards in one string, and is filled up to five."""
    chosen = [hand.split() for hand in hands]
    rest = [card for card in DECK if card != centre and not any(card in hand for hand in chosen)]
    filled = [hand + [rest.pop() for _ in range(5 - len(hand))] for hand in chosen]
    return {
        "move": "deal",
        "deck": [centre, *(card for lap in zip(*filled, strict=True) for card in lap), *rest],
    }


# Seat 0 can lay its 8s on the centre, and so can the others theirs.
EVERYONE_FITS = parachute_deal("7H", "8C 8D", "8H", "6S")
# Nobody else can help seat 0.
NOBODY_ELSE_FITS = parachute_deal("7H", "8C", "2C", "2D")
# Seat 0 has the red cards and seat 1 the black ones, lowest first.
IN_ORDER = {"move": "deal", "decks": [[card for card in DECK if card[1] in suits] for suits in ("DH", "CS")]}
