"""Chance: the deal, and the shuffle of a recycled pile."""

from random import Random

from engine.battle_lines.events import Recycled
from engine.battle_lines.hands import next_hand
from engine.battle_lines.moves import Deal, Shuffle
from engine.battle_lines.options import Options
from engine.battle_lines.state import DECK_SIZE, HOLE_ACES, SEATS, Side, State, with_side
from engine.cards import DECK, is_red, same_cards, shuffled
from engine.events import Event
from engine.refusals import IllegalMove


def chance(state: State, rng: Random) -> Deal | Shuffle | None:
    if state.phase == "dealing":
        return _random_deal(state.options, rng)
    if state.phase == "shuffling":
        return Shuffle(state.actor, shuffled(state.sides[state.actor].pile, rng))
    return None


def _random_deal(options: Options, rng: Random) -> Deal:
    bottoms = [(HOLE_ACES[seat],) if options.ace_in_the_hole else () for seat in SEATS]
    pack = shuffled(
        [card for card in DECK if card not in HOLE_ACES] if options.ace_in_the_hole else DECK, rng
    )
    if options.symmetric:
        pack = tuple(sorted(pack, key=is_red, reverse=True))
    half = len(pack) // 2
    return Deal((pack[:half] + bottoms[0], pack[half:] + bottoms[1]))


def deal(state: State, entry: Deal, events: list[Event]) -> State:
    decks, options = entry.decks, state.options
    if [len(deck) for deck in decks] != [DECK_SIZE] * 2 or not same_cards(decks[0] + decks[1], DECK):
        raise IllegalMove(
            "not_the_pack", "A deal is exactly the pack, in two decks of %(size)s.", size=DECK_SIZE
        )
    if options.symmetric and not all(map(is_red, decks[0])):
        raise IllegalMove("not_symmetric", "With Symmetric Start, seat 0's deck is the red cards.")
    if options.ace_in_the_hole and (decks[0][-1], decks[1][-1]) != HOLE_ACES:
        raise IllegalMove(
            "no_hole_aces", "With Ace in the Hole, seat 0's deck ends in AH and seat 1's in AS."
        )
    first, second = (Side(deck, ace_in_hole=options.ace_in_the_hole) for deck in decks)
    return next_hand(state._replace(sides=(first, second)), events)


def shuffle(state: State, entry: Shuffle, events: list[Event]) -> State:
    seat, side = state.actor, state.sides[state.actor]
    if entry.pile != seat:
        raise IllegalMove("wrong_pile", "It is seat %(seat)s's pile that must be shuffled.", seat=seat)
    if not same_cards(entry.cards, side.pile):
        raise IllegalMove("not_the_pile", "A shuffle is exactly the cards of that pile.")
    events.append(Recycled(seat, len(side.pile)))
    return next_hand(with_side(state, seat, side._replace(deck=side.deck + entry.cards, pile=())), events)
