"""The race for the majority: cards won, or with `recycle` all the cards that a player owns."""

from collections.abc import Sequence
from typing import TypeAlias

from engine.battle_lines.events import Fought, LeftoversKept, MatchEnded
from engine.battle_lines.state import Fight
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
) -> list[tuple[Fight, Counts, Counts]]:
    """Each fight among the latest events, the last first, with the counts before and after it."""
    fights, (first, second) = [], now
    for _, event in reversed(events):
        if type(event) is Fought:
            after, (first_won, second_won) = (first, second), _gains(event.fight, recycling)
            first, second = first - first_won, second - second_won
            fights.append((event.fight, (first, second), after))
        elif type(event) is LeftoversKept and not recycling:
            kept = len(event.cards)
            first, second = (first, second - kept) if event.seat else (first - kept, second)
        elif type(event) is MatchEnded and not recycling:
            first, second = first - event.from_decks[0], second - event.from_decks[1]
    return fights


def _gains(fight: Fight, recycling: bool) -> Counts:
    first = second = 0  # the cards that each seat put in
    for _kind, cards in fight.clashes:
        first, second = first + len(cards[0]), second + len(cards[1])
    if fight.winner is None:
        return (0, 0) if recycling else (first, second)
    if fight.winner == 0:
        return (second, -second) if recycling else (first + second, 0)
    return (-first, first) if recycling else (0, first + second)
