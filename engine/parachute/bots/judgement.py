"""How promising a position is, given the cards that are still to come."""

from math import log
from typing import NamedTuple

from engine.entries import Seat
from engine.parachute.bots.counts import BESIDE, RUNGS, TableCounts, not_among
from engine.parachute.bots.planning import Rating
from engine.parachute.state import HAND_SIZE
from engine.parachute.view import View


class Weights(NamedTuple):
    """Tuned by self-play. A rank's share is its part of the unseen cards, in tenths."""

    card_held: float
    card_held_once_pile_is_gone: float
    rank_ready: float  # held, and fits a head
    twin_held: float  # the makings of a fork
    single_held: float  # by the rank's share
    heads: float  # by the logarithm of their number
    rank_closed: float  # by the rank's share
    rank_narrow: float  # by the rank's share, over the number of heads that it fits
    rank_stranded: float  # closed, with few cards left that could open it
    room_lacking: float  # for each card that may find nothing to lie on
    assist: float


LANDING = Weights(
    card_held=-1.6,
    card_held_once_pile_is_gone=-2.1,
    rank_ready=0.0,
    twin_held=1.6,
    single_held=-2.6,
    heads=8.0,
    rank_closed=-1.5,
    rank_narrow=-0.3,
    rank_stranded=-1.1,
    room_lacking=-2.5,
    assist=-0.9,
)
# With everything dealt a round can be over in one lap, so no card is worth keeping.
HURRYING = LANDING._replace(card_held=-12.0, twin_held=0.0, single_held=0.0)
# Where every assist pays the whole table, single cards are kept for helping with.
ASSISTING = Weights(
    card_held=3.0,
    card_held_once_pile_is_gone=0.4,
    rank_ready=0.7,
    twin_held=-0.4,
    single_held=-0.7,
    heads=21.0,
    rank_closed=-1.2,
    rank_narrow=-0.6,
    rank_stranded=-0.4,
    room_lacking=-3.0,
    assist=7.8,
)

LANDED = 20.0  # more than keeping any card can be worth
# Keeping cards back pays when a full lap of assists is worth this share of what a lap costs.
BREAK_EVEN = 0.6


def weights_for(view: View) -> Weights:
    options, players = view.options, len(view.seats)
    for_the_base = HURRYING if options.deal == "all" else LANDING
    if options.scoring != "shared" or not options.helper_points:
        return for_the_base
    lap_cost = options.tick_cost * (players if options.clock == "turn" else 1)
    base_is_lost = view.base <= lap_cost * (view.pile_size // (HAND_SIZE * players) + 1)
    lap_of_assists = options.helper_points * players * (players - 1)
    return ASSISTING if base_is_lost or lap_of_assists >= BREAK_EVEN * lap_cost else for_the_base


def rating_for(view: View, seat: Seat, weights: Weights) -> Rating:
    unseen = not_among(view, view.seats[seat].hand or ())
    tenth = max(1, sum(unseen)) / 10
    ladder = [(rung, *BESIDE[view.options.wrap][rung], unseen[rung] / tenth) for rung in RUNGS]
    card_held = weights.card_held + (0.0 if view.pile_size else weights.card_held_once_pile_is_gone)

    def rating(position: TableCounts) -> float:
        heads, hand = position
        to_come = [others + own for others, own in zip(unseen, hand, strict=True)]
        if not any(to_come):
            return weights.heads * log(sum(heads)) + LANDED
        next_to = [to_come[below] + to_come[above] for _, below, above, _ in ladder] + [1]
        value = weights.heads * log(sum(heads))
        for rung, below, above, share in ladder:
            if not to_come[rung]:
                continue
            fitting = heads[below] + heads[above]
            if held := hand[rung]:
                value += card_held * held + (weights.rank_ready if fitting else 0.0)
                value += weights.twin_held * (held - 1) if held > 1 else weights.single_held * share
            if fitting:
                value += weights.rank_narrow * share / fitting
            else:
                value += weights.rank_closed * share + weights.rank_stranded / (1 + next_to[rung])
            # Each card of a neighbouring rank is room for one, and the rank beyond wants that room too.
            room = (heads[below] + to_come[below]) / next_to[below]
            room += (heads[above] + to_come[above]) / next_to[above]
            if room < 1:
                value += weights.room_lacking * (1 - room) * to_come[rung]
        return value

    return rating
