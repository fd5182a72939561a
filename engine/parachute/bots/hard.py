"""Judges each plan by the cards still to come, and late in a round plays the best ones out."""

from random import Random
from statistics import fmean

from engine.entries import Move
from engine.parachute.bots.counts import BESIDE, TableCounts
from engine.parachute.bots.guessing import Guesser
from engine.parachute.bots.judgement import ASSISTING, Weights, rating_for, weights_for
from engine.parachute.bots.planning import Plan, plans
from engine.parachute.bots.playout import Playout
from engine.parachute.bots.wishes import granting
from engine.parachute.scoring import holding_cost
from engine.parachute.view import View
from engine.refusals import Phrase
from engine.search.ranking import Ranking, ranked
from engine.sight import Sight

GUESSES = 24
SHORTLIST = 3
# With more cards to come than this, luck drowns what a playout could tell.
HORIZON = 24
RATING_PER_POINT = 1.5
KINDNESS = 0.01  # just enough to put a move first


def rank(sight: Sight, rng: Random, effort: float) -> Ranking:
    view: View = sight.view
    weights = weights_for(view)
    planned = _plans(sight, weights)
    shortlist = _shortlist(planned)
    gains: dict[TableCounts, float] = {}
    if len(shortlist) > 1 and view.pile_size + sum(each.hand_size for each in view.seats) <= HORIZON:
        guesser = Guesser(sight)
        guesses = [guesser.guess(rng) for _ in range(max(1, round(GUESSES * effort)))]
        scores = {
            end: fmean(
                Playout(view, guess, weights is ASSISTING).score_after(sight.seat, move, end)
                for guess in guesses
            )
            for end, move in shortlist.items()
        }
        favourite = next(iter(scores.values()))
        gains = {end: score - favourite for end, score in scores.items()}
    values = {
        move: plan.value / RATING_PER_POINT + gains.get(plan.end, 0.0) for move, plan in planned.items()
    }
    favourite_end = planned[max(values, key=values.__getitem__)].end
    if sight.talk and (kinder := granting(sight, favourite_end, rating_for(view, sight.seat, weights))):
        values[kinder] = max(values.values()) + KINDNESS
    best = max(values.values())
    meaning = Phrase("the points that a move gives away against the bot’s first choice")
    return ranked(meaning, {move: value - best for move, value in values.items()})


def _plans(sight: Sight, weights: Weights) -> dict[Move | None, Plan]:
    """Where holding back has a price, the bot counts its own points beside the table's."""
    view: View = sight.view
    for_the_table, options = rating_for(view, sight.seat, weights), view.options
    if not (cost := holding_cost(options)):
        return plans(sight, for_the_table, weights.assist)
    if sight.seat != view.turn.seat:
        return plans(sight, for_the_table, weights.assist + RATING_PER_POINT * options.helper_points)

    def after_paying(position: TableCounts) -> float:
        return for_the_table(position) - RATING_PER_POINT * cost * position.held(BESIDE[options.wrap])

    return plans(sight, after_paying, weights.assist)


def _shortlist(planned: dict[Move | None, Plan]) -> dict[TableCounts, Move | None]:
    """The best few positions that the seat can bring about, each with a move that leads to it."""
    shortlist: dict[TableCounts, Move | None] = {}
    for move in sorted(planned, key=lambda move: -planned[move].value):
        if len(shortlist) < SHORTLIST:
            shortlist.setdefault(planned[move].end, move)
    return shortlist
