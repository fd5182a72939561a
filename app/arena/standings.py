"""A contest's figures. Matches on one deal share its luck, so the deal is the sample of every interval."""

from array import array
from typing import NamedTuple

import numpy as np

from app.arena.contest import Appearance, Contest
from app.features.lab.simulation import Played
from app.features.lab.stats import intervals
from app.features.lab.stats.estimates import Estimate
from app.features.lab.stats.intervals import Values
from engine.game import Result


class Figure(NamedTuple):
    mean: float
    estimate: Estimate | None  # one deal gives a score no interval


class Standing(NamedTuple):
    entrant: int
    figure: Figure  # the share of the points in duels, or else the mean score
    against: dict[int, Figure]  # by other entrant: the share in their duels, or else the lead in score


class Tally:
    """It takes a contest's matches in the order of their numbers."""

    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._results: list[Result] = []  # of the deal in hand
        self._gains = array("d")  # by deal, then by appearance

    def add(self, played: Played) -> None:
        self._results.append(played.result)
        if len(self._results) == len(self._contest.tables):
            self._gains.extend(map(self._gain, self._contest.appearances))
            self._results.clear()

    def standings(self) -> list[Standing]:
        """Best first, and equals in the order in which they were entered."""
        entrants = range(self._contest.entrants)
        standings = [
            Standing(
                entrant,
                self._overall(entrant),
                {other: self._against(entrant, other) for other in entrants if other != entrant},
            )
            for entrant in entrants
        ]
        return sorted(standings, key=lambda standing: -standing.figure.mean)

    def _gain(self, appearance: Appearance) -> float:
        result, seat = self._results[appearance.table], appearance.seat
        if self._contest.is_of_duels:
            return (seat in result.winners) / len(result.winners)
        return result.scores[seat]

    def _by_deal(self, entrant: int, rival: int | None = None) -> Values:
        appearances = self._contest.appearances
        chosen = [each.entrant == entrant and rival in (None, each.rival) for each in appearances]
        means: Values = np.frombuffer(self._gains).reshape(-1, len(appearances))[:, chosen].mean(axis=1)
        return means

    def _overall(self, entrant: int) -> Figure:
        values = self._by_deal(entrant)
        return _share(values) if self._contest.is_of_duels else _score(values)

    def _against(self, entrant: int, other: int) -> Figure:
        if self._contest.is_of_duels:
            return _share(self._by_deal(entrant, other))
        lead, estimate = _score(self._by_deal(entrant) - self._by_deal(other))
        return Figure(lead, estimate and estimate._replace(unit="gap"))


def _share(values: Values) -> Figure:
    return Figure(float(values.mean()), intervals.share(values))


def _score(values: Values) -> Figure:
    return Figure(float(values.mean()), intervals.mean(values) if len(values) > 1 else None)
