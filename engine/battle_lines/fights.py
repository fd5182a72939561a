"""Comparing cards, battles, and who takes what."""

from engine.battle_lines.options import Options
from engine.battle_lines.state import SEATS, Clash, Fight, Side, Sides, State, draw
from engine.cards import ACE, KING, TWO, VALUE, Card, Cards
from engine.entries import Seat

_KINGS = frozenset(card for card in VALUE if VALUE[card] == KING)


def margin(card: Card, rival: Card, options: Options) -> int:
    """Above 0 if the card beats its rival, below 0 if it loses, 0 for a tie."""
    difference = VALUE[card] - VALUE[rival]
    return -difference if options.deuces_over_aces and abs(difference) == ACE - TWO else difference


def _stronger(cards: tuple[Cards, Cards], options: Options) -> Seat | None:
    first, second = cards
    if len(first) == len(second):
        lead = margin(first[0], second[0], options)
    else:
        lead = sum(VALUE[card] for card in first) - sum(VALUE[card] for card in second)
    return None if lead == 0 else int(lead < 0)


def turn_up(sides: Sides) -> tuple[tuple[Cards, Cards], Sides]:
    """Each side's top card."""
    first, second = sides
    return (first.deck[:1], second.deck[:1]), (draw(first, 0, 1, first.line), draw(second, 1, 1, second.line))


def fight_out(clash: Clash, sides: Sides, options: Options) -> tuple[tuple[Clash, ...], Seat | None, Sides]:
    """The clash and any battles after it, with the winner. A tie with an empty deck has none."""
    clashes: tuple[Clash, ...] = (clash,)
    winner = _stronger(clash.cards, options) if all(clash.cards) else None
    while winner is None and sides[0].deck and sides[1].deck:
        cards, sides = turn_up(sides)
        clashes += (Clash("battle", cards),)
        winner = _stronger(cards, options)
    return clashes, winner, sides


def spoils(fight: Fight) -> tuple[Cards, Cards]:
    """The cards that each seat takes."""
    first, second = fight.cards_of(0), fight.cards_of(1)
    if fight.winner is None:
        return first, second
    return (first + second, ()) if fight.winner == 0 else ((), first + second)


def add_to_pile(side: Side, cards: Cards) -> Side:
    return Side(side.deck, side.pile + cards, side.line, side.ace_in_hole) if cards else side


def follow_kings(state: State, taken: tuple[Cards, Cards]) -> tuple[Cards, Cards]:
    fought = taken[0] + taken[1]
    if _KINGS.isdisjoint(fought):
        return state.kings_seen
    first, second = (
        tuple(king for king in state.kings_seen[seat] if king not in fought)
        + tuple(card for card in taken[seat] if card in _KINGS)
        for seat in SEATS
    )
    return first, second
