"""What the face-down cards could be, from all that one viewer has seen.

A set of cards is a number with a bit for each, so each hexadecimal digit is a rank, the ace first.
"""

from collections.abc import Iterable

from app.web.game_kit import Aid
from engine.battle_lines.bots.counting import CardCount
from engine.battle_lines.events import Fought, LineDealt, LinesShown, Spied, SpyReported
from engine.battle_lines.options import Options
from engine.battle_lines.state import SEATS, other
from engine.cards import DECK, Card, is_red
from engine.entries import Seat
from engine.events import Event

_BIT: dict[Card | None, int] = {None: 0} | {card: 1 << place for place, card in enumerate(DECK)}


def as_bits(cards: Iterable[Card | None]) -> int:
    bits = 0
    for card in cards:
        bits |= _BIT[card]
    return bits


def unseen(options: Options, viewer: Seat | None) -> Aid:
    """Its mark has the far side's cards, and for a spectator the near side's too."""
    sides = (1, 0) if viewer is None else (other(viewer),)
    is_simple = options.recycle == "off" and not options.ace_in_the_hole
    return NeverSeen(options, sides) if is_simple else Followed(options, sides)


class Followed:
    """Cards come back, or one has a known place, so each is followed as the bots follow it."""

    def __init__(self, options: Options, sides: tuple[Seat, ...]) -> None:
        self._count, self._sides = CardCount(options), sides

    def follow(self, event: Event) -> None:
        self._count.follow(event)

    def mark(self) -> str:
        return " ".join(f"{self._face_down(seat):x}" for seat in self._sides)

    def _face_down(self, seat: Seat) -> int:
        hand = self._count.hands[-1]
        known = hand.up[seat] | (hand.spied_on[seat] if len(self._sides) == 1 else set())
        return as_bits(
            card for slot in hand.left(seat) if slot not in known for card in hand.lines[seat][slot]
        )


class NeverSeen:
    """A card that has been seen is out for good. It runs with every move, so it is kept quick."""

    def __init__(self, options: Options, sides: tuple[Seat, ...]) -> None:
        self._seen, self._dealt = 0, [(_COLOURS if options.symmetric else _PACKS)[seat] for seat in sides]

    def follow(self, event: Event) -> None:
        if type(event) is Fought:
            for _, (first, second) in event.fight.clashes:
                self._seen |= as_bits(first + second)
        elif type(event) is LineDealt:
            self._seen |= as_bits(event.cards)
        elif type(event) is LinesShown:
            self._seen |= as_bits(event.lines[0] + event.lines[1])
        elif type(event) is Spied:
            self._seen |= _BIT[event.jack]
        elif type(event) is SpyReported:
            self._seen |= _BIT[event.card]

    def mark(self) -> str:
        return " ".join([f"{cards & ~self._seen:x}" for cards in self._dealt])


_PACKS = [as_bits(DECK)] * len(SEATS)
_COLOURS = [as_bits(card for card in DECK if is_red(card) == (seat == 0)) for seat in SEATS]
