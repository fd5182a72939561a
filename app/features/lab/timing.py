"""How long a study will take: what its game expects of each match, scaled to this machine."""

from statistics import fmean

from app.features.lab.arms import Arm
from app.features.lab.studies import Study

START_SECONDS = 4  # for a worker to load, and to draw its first plots
DRAWING = 1.4  # a served run stops now and then to draw what it has
EARLIER_RUNS_WEIGH = 3  # as much as this many seconds of play in the latest one


def playing_seconds(study: Study) -> float:
    """On one core like that on which the games were timed."""
    return sum(games * _seconds_a_match(arm) for arm, games in study.games.items())


def _seconds_a_match(arm: Arm) -> float:
    game, seats = arm.game, len(arm.players)
    return fmean(game.seconds_a_match(arm.options, seats, game.level_of(player)) for player in arm.players)


class Pace:
    """A server's runs take turns with its tables, so the latest run is the best guide to the next."""

    def __init__(self) -> None:
        self._slowness = DRAWING

    def seconds_for(self, study: Study) -> float:
        return START_SECONDS + playing_seconds(study) * self._slowness

    def observe(self, study: Study, played: int, seconds: float) -> None:
        expected = playing_seconds(study) * played / study.matches
        taken = max(0, seconds - START_SECONDS) + EARLIER_RUNS_WEIGH * self._slowness
        # Never below 1, so that a run whose matches were unusually short does not oversize the next.
        self._slowness = max(1, taken / (expected + EARLIER_RUNS_WEIGH))


def roughly(seconds: float) -> str:
    """With no more digits than an estimate deserves: "20 seconds", "3 minutes"."""
    if seconds < 90:
        return f"{max(5, 5 * round(seconds / 5))} seconds"
    if seconds < 90 * 60:
        return f"{round(seconds / 60)} minutes"
    return f"{round(seconds / 3600):,} hours"
