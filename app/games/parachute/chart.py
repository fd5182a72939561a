"""What the chart of a Parachute replay counts."""

from app.features.replays.chart import ChartPoint, scores
from engine.match import Match
from engine.parachute.state import State
from engine.refusals import Phrase


def courtesy(match: Match) -> ChartPoint:
    """Without the base, which all gain alike: with it, the lines would lie on top of one another."""
    state: State = match.state
    options = state.options
    if options.scoring == "shared" or not (
        options.helper_points or options.asker_points or options.holding_cost
    ):
        return scores(match)
    base = sum(finished.base for finished in state.rounds)
    return ChartPoint(Phrase("Score above the base"), tuple(score - base for score in match.result.scores))
