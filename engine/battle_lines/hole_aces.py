"""Ace in the Hole: the loser of an attack's fight may still turn it."""

from engine.battle_lines.events import AceAnswered, AceOffered
from engine.battle_lines.fights import fight_out
from engine.battle_lines.hands import after_fight
from engine.battle_lines.moves import PlayAce, Yield
from engine.battle_lines.state import HOLE_ACES, Clash, Fight, Sides, State, by_seat, other
from engine.events import Event


def conclude(state: State, sides: Sides, fight: Fight, events: list[Event]) -> State:
    """Take an attack's cards, unless its loser has an ace to answer with."""
    if fight.winner is not None and sides[loser := other(fight.winner)].ace_in_hole:
        events.append(AceOffered(loser, fight))
        return state._replace(phase="answering", sides=sides, actor=loser, fight=fight)
    return _close(state, sides, fight, events)


def _close(state: State, sides: Sides, fight: Fight, events: list[Event]) -> State:
    assert fight.attacker is not None
    return after_fight(state, sides, fight, other(fight.attacker), events)


def answer(state: State, move: PlayAce | Yield, events: list[Event]) -> State:
    fight, seat = state.fight, move.seat
    assert fight is not None
    events.append(AceAnswered(seat, played=isinstance(move, PlayAce)))
    if isinstance(move, Yield):
        return _close(state, state.sides, fight, events)

    ace, own = HOLE_ACES[seat], state.sides[seat]
    own = own._replace(deck=tuple(card for card in own.deck if card != ace), ace_in_hole=False)
    sides = by_seat(seat, own, state.sides[other(seat)])
    played = Clash("ace", ((ace,), ()) if seat == 0 else ((), (ace,)))
    if fight.clashes[-1].kind != "ace":
        return conclude(state, sides, fight._replace(clashes=(*fight.clashes, played), winner=seat), events)
    clashes, winner, sides = fight_out(played, sides, state.options)
    return _close(state, sides, fight._replace(clashes=fight.clashes + clashes, winner=winner), events)
