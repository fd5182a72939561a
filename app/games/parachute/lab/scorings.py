"""A search of Parachute's scorings for one under which courtesy wins.

No style of play looks at the points, so a match that is played once can be scored exactly in every way.
"""

from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from app.features.lab.arms import Arm, arm
from app.features.lab.stats.estimates import Estimate
from app.games.parachute.lab.game import PARACHUTE
from engine.parachute.options import PRESETS, Options

if TYPE_CHECKING:
    from app.features.lab.experiments.evidence import Evidence
    from app.features.lab.stats.intervals import Values

DODGES = {
    "refuser": "Never helps",
    "loner": "Never asks",
    "holder": "Holds back",
    "keeper": "Keeps two",
}
ENOUGH = 0.7  # of the wins, for the most helpful player


class Scoring(NamedTuple):
    helper_points: int
    asker_points: int
    holding_cost: int

    @classmethod
    def of(cls, options: Options) -> "Scoring":
        return cls(options.helper_points, options.asker_points, options.holding_cost)

    def __str__(self) -> str:
        return "{} for helping, {} for being helped and {} for holding back".format(*self)


EVERY_SCORING = [Scoring(*points) for points in product(range(11), repeat=3)]  # the smallest first
PRESET = next(preset for preset in PRESETS if preset.id == "courtesy-wins")
CHOSEN = Scoring.of(PARACHUTE.rules.options.read(PRESET.options))


def tables_for(players: int) -> dict[str, Arm]:
    """Each style among helpers. Any cost will do, to have held cards counted."""
    return {
        style: arm(PARACHUTE, style, *["helper"] * (players - 1), holding_cost=1)
        for style in ("helper", *DODGES)
    }


def games_for(players: int) -> dict[Arm, int]:
    """The helpers and the loner decide between close scorings, so they play the most."""
    close, clear = (2000, 800) if players == PARACHUTE.usual_players else (1000, 250)
    return {
        table: close if style in ("helper", "loner") else clear
        for style, table in tables_for(players).items()
    }


class Tallies:
    """An arm's matches, ready to be scored. Arrays go by match, then round, then seat."""

    def __init__(self, evidence: "Evidence", table: Arm) -> None:
        rounds, seats = range(table.options.rounds), range(len(table.players))
        self._bases = evidence.columns(table, [f"base@{number}" for number in rounds])[:, :, None]
        self._given, self._received, self._held = (
            evidence.columns(
                table, [f"{kind}@{number}/{seat}" for number in rounds for seat in seats]
            ).reshape(-1, len(rounds), len(seats))
            for kind in ("given", "received", "held")
        )
        self._own = range(evidence.games(table)), evidence.values(table, "seat").astype(int)

    def own_wins(self, scoring: Scoring) -> "Values":
        """For each match, the share of the win that goes to the style under study."""
        return self._wins(scoring)[self._own]

    def most_helpful_wins(self, scoring: Scoring) -> "Values":
        shares: Values = (self._wins(scoring) * _leaders(self._given.sum(axis=1))).sum(axis=1)
        return shares

    def own_assists(self) -> "Values":
        given: Values = self._given.sum(axis=1)
        return given[self._own]

    def _wins(self, scoring: Scoring) -> "Values":
        gained = self._bases + scoring.helper_points * self._given + scoring.asker_points * self._received
        won = _leaders((gained - scoring.holding_cost * self._held).clip(min=0).sum(axis=1))
        shares: Values = won / won.sum(axis=1, keepdims=True)
        return shares


def _leaders(by_seat: "Values") -> "Values":
    leaders: Values = (by_seat == by_seat.max(axis=1, keepdims=True)).astype(float)
    return leaders


class Search:
    """Every scoring, at one size of table."""

    def __init__(self, evidence: "Evidence", players: int) -> None:
        self._evidence = evidence
        self.tallies = {style: Tallies(evidence, table) for style, table in tables_for(players).items()}
        self.fair_share = 1 / players

    def most_helpful_wins(self, scoring: Scoring) -> Estimate:
        return self._evidence.share_of(self.tallies["helper"].most_helpful_wins(scoring))

    def wins(self, style: str, scoring: Scoring) -> Estimate:
        return self._evidence.share_of(self.tallies[style].own_wins(scoring))

    def seems_fair(self, scoring: Scoring) -> bool:
        """Whether no dodge took more than a fair share of these matches."""
        return all(self.tallies[style].own_wins(scoring).mean() <= self.fair_share for style in DODGES)

    def seems_to_work(self, scoring: Scoring) -> bool:
        return bool(self.tallies["helper"].most_helpful_wins(scoring).mean() >= ENOUGH) and self.seems_fair(
            scoring
        )

    def is_sound(self, scoring: Scoring) -> bool:
        """Whether every dodge is shown, by its whole interval, to win less than a fair share."""
        # An interval is slow to find, and most scorings fail without one.
        return self.seems_fair(scoring) and all(
            self.wins(style, scoring).below(self.fair_share) for style in DODGES
        )

    def best(self) -> Scoring | None:
        """The sound scoring under which the most helpful player wins most; of equals, the smallest."""
        helpers = self.tallies["helper"]
        ranked = sorted(EVERY_SCORING, key=lambda scoring: -helpers.most_helpful_wins(scoring).mean())
        return next(filter(self.is_sound, ranked), None)
