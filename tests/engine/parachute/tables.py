"""Parachute positions that hold only the cards a test names."""

from engine.catalog import GAMES
from engine.match import Match
from engine.parachute.moves import Deal, EndTurn
from engine.parachute.options import Options
from engine.parachute.ranks import in_order
from engine.parachute.state import Head, Laid, pack

PARACHUTE = GAMES["parachute"]


def dealt(deck=None, players=3, **options):
    match = Match(PARACHUTE, Options(**options), players)
    match.apply(Deal(tuple(deck or pack(players))))
    return match


def table(centre, *hands, pile="", **options):
    """Seat 0's first turn, with these hands. Seats that are left out, up to three, hold nothing."""
    hands = (*hands, "", "")[: max(3, len(hands))]
    match = dealt(players=len(hands), **options)
    match.state = match.state._replace(
        spread=(Laid(centre, None),),
        heads=(Head(0, centre),),
        hands=tuple(in_order(hand.split()) for hand in hands),
        pile=tuple(pile.split()),
    )
    return match


def end_turns(match, count):
    for _ in range(count):
        match.apply(EndTurn(match.state.turn.seat))
    return match


def heads(match):
    return [head.card for head in match.state.heads]
