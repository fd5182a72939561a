"""Guesses at the hidden hands and the pile, each of which agrees with all that a seat has seen."""

from random import Random
from typing import NamedTuple

from engine.cards import Cards
from engine.entries import Seat
from engine.events import Event
from engine.parachute.bots.counts import BESIDE, RUNG, RUNGS, Rung, not_among
from engine.parachute.events import Assisted, CardsLaid, Jammed, ReservePulled, RoundBegan, TurnBegan
from engine.parachute.state import HAND_SIZE
from engine.parachute.view import View
from engine.sight import Sight


class Guess(NamedTuple):
    hands: list[list[Rung]]
    pile: list[Rung]


class Guesser:
    def __init__(self, sight: Sight) -> None:
        view: View = sight.view
        self._view = view
        self._known = [[RUNG[card] for card in each.hand or ()] for each in view.seats]
        unseen = not_among(view, [card for each in view.seats for card in each.hand or ()])
        self._unseen = [rung for rung in RUNGS for _ in range(unseen[rung])]
        hidden = [
            (seat, ruled_out)
            for seat, hand in enumerate(_ruled_out(sight))
            if view.seats[seat].hand is None
            for ruled_out in hand
        ]
        # An older card has sat through every jam that a newer one has, so this order cannot get stuck.
        self._hidden = sorted(hidden, key=lambda card: -len(card[1]))
        self._open = _open_rungs(view, [RUNG[head.card] for head in view.heads])

    def guess(self, rng: Random) -> Guess:
        view = self._view
        could_draw = view.pile_size and any(each.hand_size < HAND_SIZE for each in view.seats)
        while True:
            guess = self._deal(rng)
            # A jam would have been announced.
            if view.jammed or could_draw or any(rung in self._open for hand in guess.hands for rung in hand):
                return guess

    def _deal(self, rng: Random) -> Guess:
        hands, pile = [list(hand) for hand in self._known], list(self._unseen)
        for seat, ruled_out in self._hidden:
            rung = rng.choice([rung for rung in pile if rung not in ruled_out] if ruled_out else pile)
            pile.remove(rung)
            hands[seat].append(rung)
        rng.shuffle(pile)
        return Guess(hands, pile)


def _ruled_out(sight: Sight) -> list[list[set[Rung]]]:
    """For each card in each hand, oldest first: the ranks that were open in a jam that it sat through."""
    view: View = sight.view
    hands: list[list[set[Rung]]] = [[set() for _ in range(size)] for size in _sizes_dealt(sight)]
    heads: list[Rung] = []
    for event in sight.events:
        if played := _played(event):
            seat, cards = played
            for card in cards:
                hands[seat].remove(next(each for each in hands[seat] if RUNG[card] not in each))
                heads.append(RUNG[card])
        match event:
            case RoundBegan(centre=centre):
                heads.append(RUNG[centre])
            case CardsLaid(covered=covered) | Assisted(covered=covered):
                heads.remove(RUNG[covered])
            case TurnBegan(seat, drew):
                hands[seat] += [set() for _ in range(drew)]
            case Jammed():
                fitting = _open_rungs(view, heads)
                hands = [[each | fitting for each in hand] for hand in hands]
    return hands


def _sizes_dealt(sight: Sight) -> list[int]:
    sizes: list[int] = [each.hand_size for each in sight.view.seats]
    for event in sight.events:
        if played := _played(event):
            sizes[played[0]] += len(played[1])
        elif isinstance(event, TurnBegan):
            sizes[event.seat] -= event.drew
    return sizes


def _played(event: Event) -> tuple[Seat, Cards] | None:
    match event:
        case CardsLaid(seat, cards):
            return seat, cards
        case Assisted(seat=seat, card=card) | ReservePulled(seat, card):
            return seat, (card,)
    return None


def _open_rungs(view: View, heads: list[Rung]) -> set[Rung]:
    return {rung for head in heads for rung in BESIDE[view.options.wrap][head]}
