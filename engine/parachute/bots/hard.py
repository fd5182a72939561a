"""Judges each plan by the cards still to come, and late in a round plays the best ones out."""

from random import Random
from statistics import fmean

from engine.entries import Move
from engine.parachute.bots.counts import TableCounts
from engine.parachute.bots.guessing import Guesser
from engine.parachute.bots.judgement import ASSISTING, rating_for, weights_for
from engine.parachute.bots.planning import Plan, plans
from engine.parachute.bots.playout import Playout
from engine.parachute.view import View
from engine.refusals import Phrase
from engine.search.ranking import Ranking, ranked
from engine.sight import Sight

GUESSES = 24
SHORTLIST = 3
# With more cards to come than this, luck drowns what a playout could tell.
HORIZON = 24
RATING_PER_POINT = 1.5


def rank(sight: Sight, rng: Random, effort: float) -> Ranking:
    view: View = sight.view
    weights = weights_for(view)
    planned = plans(sight, rating_for(view, sight.seat, weights), weights.assist)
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
    best = max(values.values())
    meaning = Phrase("the points that a move gives away against the bot’s first choice")
    return ranked(meaning, {move: value - best for move, value in values.items()})


def _shortlist(planned: dict[Move | None, Plan]) -> dict[TableCounts, Move | None]:
    """The best few positions that the seat can bring about, each with a move that leads to it."""
    shortlist: dict[TableCounts, Move | None] = {}
    for move in sorted(planned, key=lambda move: -planned[move].value):
        if len(shortlist) < SHORTLIST:
            shortlist.setdefault(planned[move].end, move)
    return shortlist
