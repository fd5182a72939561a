"""Attacks, by one card or by two that flank."""

from functools import cache
from itertools import combinations

from engine.battle_lines.fights import fight_out
from engine.battle_lines.hole_aces import conclude
from engine.battle_lines.moves import Attack, Slots
from engine.battle_lines.options import Options
from engine.battle_lines.state import Clash, Fight, Side, State, by_seat, occupied, other, posted_at
from engine.cards import VALUE, AnyOfRank, Card, Cards, rank_of
from engine.entries import Seat
from engine.events import Event
from engine.refusals import IllegalMove


def can_flank(card: Card, options: Options) -> bool:
    return VALUE[card] <= options.flank_limit


def attacks(state: State, seat: Seat) -> tuple[Attack, ...]:
    line, flankers = state.sides[seat].line, []
    if state.options.flanking:
        flankers = [slot for slot, own in enumerate(line) if own and can_flank(own.card, state.options)]
    return _attacks(seat, occupied(line), tuple(flankers), occupied(state.sides[other(seat)].line))


@cache
def _attacks(seat: Seat, own: Slots, flankers: Slots, targets: Slots) -> tuple[Attack, ...]:
    forces: list[Slots] = [*combinations(own, 1), *combinations(flankers, 2)]
    return tuple(Attack(seat, slots, at) for slots in forces for at in targets)


def attack(state: State, move: Attack, events: list[Event]) -> State:
    seat, slots = move.seat, move.slots
    own, theirs = state.sides[seat], state.sides[other(seat)]
    attackers = _attackers(state, own, slots)
    defenders = (posted_at(theirs.line, move.at, is_own=False).card,)
    opening = Clash("opening", (attackers, defenders) if seat == 0 else (defenders, attackers))
    sides = by_seat(seat, _without(own, slots), _without(theirs, (move.at,)))
    clashes, winner, sides = fight_out(opening, sides, state.options)
    return conclude(state, sides, Fight(seat, slots, move.at, clashes, winner), events)


def _attackers(state: State, side: Side, slots: Slots) -> Cards:
    if len(slots) == 1:
        return (posted_at(side.line, slots[0], is_own=True).card,)
    if not state.options.flanking:
        raise IllegalMove("one_attacker", "Attack with exactly one card.")
    if len(slots) != 2 or slots[0] == slots[1]:
        raise IllegalMove("two_flankers", "Attack with one card, or flank with two different ones.")
    cards = tuple(posted_at(side.line, slot, is_own=True).card for slot in slots)
    if not all(can_flank(card, state.options) for card in cards):
        highest = AnyOfRank(rank_of(state.options.flank_limit))
        raise IllegalMove("flanker_too_high", "Each card of a flank must be %(card)s or lower.", card=highest)
    return cards


def _without(side: Side, slots: Slots) -> Side:
    line = list(side.line)
    for slot in slots:
        line[slot] = None
    return Side(side.deck, side.pile, tuple(line), side.ace_in_hole)
