"""The race for the majority: cards won, or with `recycle` all the cards that a player owns."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from engine.battle_lines.events import Fought, LeftoversKept, MatchEnded
from engine.battle_lines.state import Fight, other
from engine.battle_lines.view import View
from engine.entries import Seat
from engine.events import Logged

Counts: TypeAlias = tuple[int, int]  # by seat


def race_counts(view: View) -> Counts:
    if view.options.recycle == "off":
        return view.sides[0].pile_size, view.sides[1].pile_size
    return _owned(view, 0), _owned(view, 1)


def _owned(view: View, seat: Seat) -> int:
    side = view.sides[seat]
    at_stake = len(view.fight.cards_of(seat)) if view.fight and view.phase == "answering" else 0
    return side.deck_size + side.pile_size + sum(card is not None for card in side.line) + at_stake


def fights_backwards(
    events: Sequence[Logged], now: Counts, recycling: bool
) -> Iterator[tuple[Fight, Counts, Counts]]:
    """Each fight among the latest events, the last first, with the counts before and after it."""
    counts = list(now)
    for _, event in reversed(events):
        if type(event) is Fought:
            fight, after = event.fight, (counts[0], counts[1])
            for seat in (0, 1):
                cards = len(fight.cards_of(seat))
                if not recycling:
                    counts[seat if fight.winner is None else fight.winner] -= cards
                elif fight.winner == other(seat):
                    counts[seat] += cards
                    counts[other(seat)] -= cards
            yield fight, (counts[0], counts[1]), after
        elif type(event) is LeftoversKept and not recycling:
            counts[event.seat] -= len(event.cards)
        elif type(event) is MatchEnded and not recycling:
            counts = [count - kept for count, kept in zip(counts, event.from_decks, strict=True)]
