"""What a play-test asks of a worker process. Only that process loads NumPy and SciPy."""

from collections.abc import Sequence

from app.features.lab.game import LabGame
from app.features.play_tests.queries import Group
from app.features.play_tests.results import Results
from app.store.values import MatchHeading
from engine.entries import Json
from engine.record import Record


def measure(game: LabGame, heading: MatchHeading, log: Sequence[Json]) -> dict[str, float]:
    match = Record(game.rules, game.rules.options.read(heading.options), heading.players, log).replay()
    return {name: float(value) for name, value in game.measure(match).items()}


def results_of(game: LabGame, groups: Sequence[Group]) -> Results:
    from app.features.play_tests.figures import compare_metrics, compare_ratings

    return Results(compare_ratings(groups), compare_metrics(game, groups))
