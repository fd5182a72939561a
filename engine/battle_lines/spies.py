"""Jacks are Spies, or whichever rank `spy_rank` names."""

from engine.battle_lines.events import Spied, SpyReported
from engine.battle_lines.moves import Spy
from engine.battle_lines.state import State, by_seat, other, posted_at
from engine.cards import VALUE, AnyOfRank, rank_of
from engine.entries import Seat
from engine.events import Event
from engine.refusals import IllegalMove
from engine.tuples import with_item


def missions(state: State, seat: Seat) -> list[Spy]:
    return [
        Spy(seat, (slot,), at)
        for slot, agent in enumerate(state.sides[seat].line)
        if agent and VALUE[agent.card] == state.options.spy_rank and not agent.has_spied
        for at, target in enumerate(state.sides[other(seat)].line)
        if target and not target.up and not target.spied_on
    ]


def spy(state: State, move: Spy, events: list[Event]) -> State:
    if not state.options.spies:
        raise IllegalMove("no_spies", "This game is played without spies.")
    if len(move.slots) != 1:
        raise IllegalMove("one_spy", "Spy with one card at a time.")
    own, theirs, slot = state.sides[move.seat], state.sides[other(move.seat)], move.slots[0]
    agent, target = posted_at(own.line, slot, is_own=True), posted_at(theirs.line, move.at, is_own=False)
    if VALUE[agent.card] != state.options.spy_rank:
        wanted = AnyOfRank(rank_of(state.options.spy_rank))
        raise IllegalMove("not_a_jack", "Only %(card)s can spy.", card=wanted)
    if agent.has_spied:
        raise IllegalMove("already_spied", "That card has already spied in this hand.")
    if target.up or target.spied_on:
        raise IllegalMove("already_seen", "You can already see that card. Spy on a face-down one.")
    events += [Spied(move.seat, slot, agent.card, move.at), SpyReported(move.seat, move.at, target.card)]
    own = own._replace(line=with_item(own.line, slot, agent._replace(up=True, has_spied=True)))
    theirs = theirs._replace(line=with_item(theirs.line, move.at, target._replace(spied_on=True)))
    return state._replace(sides=by_seat(move.seat, own, theirs))
