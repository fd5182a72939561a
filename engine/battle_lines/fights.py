"""Comparing cards, battles, and who takes what."""

from engine.battle_lines.events import Fought
from engine.battle_lines.options import Options
from engine.battle_lines.state import SEATS, Clash, Fight, Side, Sides, State, draw
from engine.cards import ACE, KING, TWO, VALUE, Card, Cards
from engine.entries import Seat
from engine.events import Event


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
    (first, first_side), (second, second_side) = draw(sides[0], 0, 1), draw(sides[1], 1, 1)
    return (first, second), (first_side, second_side)


def fight_out(clash: Clash, sides: Sides, options: Options) -> tuple[tuple[Clash, ...], Seat | None, Sides]:
    """The clash and any battles after it, with the winner. A tie with an empty deck has none."""
    clashes = [clash]
    winner = _stronger(clash.cards, options) if all(clash.cards) else None
    while winner is None and sides[0].deck and sides[1].deck:
        cards, sides = turn_up(sides)
        clashes.append(Clash("battle", cards))
        winner = _stronger(cards, options)
    return tuple(clashes), winner, sides


def take_cards(state: State, sides: Sides, fight: Fight, events: list[Event]) -> State:
    events.append(Fought(fight))
    first, second = fight.cards_of(0), fight.cards_of(1)
    if fight.winner is None:
        taken = (first, second)
    else:
        taken = (first + second, ()) if fight.winner == 0 else ((), first + second)
    return state._replace(
        sides=(add_to_pile(sides[0], taken[0]), add_to_pile(sides[1], taken[1])),
        fight=fight,
        kings_seen=_follow_kings(state, taken) if state.options.recycle == "kings" else state.kings_seen,
    )


def add_to_pile(side: Side, cards: Cards) -> Side:
    return Side(side.deck, side.pile + cards, side.line, side.ace_in_hole) if cards else side


def _follow_kings(state: State, taken: tuple[Cards, Cards]) -> tuple[Cards, Cards]:
    fought = taken[0] + taken[1]
    first, second = (
        tuple(king for king in state.kings_seen[seat] if king not in fought)
        + tuple(card for card in taken[seat] if VALUE[card] == KING)
        for seat in SEATS
    )
    return first, second
