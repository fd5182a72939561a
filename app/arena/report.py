"""A finished contest, for programs and for people."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.arena.contest import COMPANY, Contest
from app.arena.standings import Figure, Standing
from engine.entries import Json


@dataclass(frozen=True)
class Report:
    contest: Contest
    labels: Sequence[str]  # by entrant
    deals: int
    standings: Sequence[Standing]
    seconds: float

    @property
    def matches(self) -> int:
        return self.deals * len(self.contest.tables)

    def to_json(self) -> Json:
        """Without the time that it took, so that a seed gives the same bytes."""
        table = self.contest.tables[0]
        return {
            "game": table.game_id,
            "players": self.contest.players,
            "seed": table.seed,
            "games": self.deals,
            "matches": self.matches,
            "bots": [
                {
                    "bot": self.labels[each.entrant],
                    **_as_json(each.figure),
                    "against": [figure and _as_json(figure) for figure in self._row_of(each)],
                }
                for each in self.standings
            ],
        }

    def in_words(self) -> str:
        if self.contest.is_of_duels:
            heading, meaning = "Share of the points", "each row's share of the points against each column"
        else:
            heading = f"Mean score among {self.contest.players - 1} {COMPANY.label} bots"
            meaning = "each row's lead in mean score over each column"
        ranks = [str(rank) for rank in range(1, len(self.standings) + 1)]
        ranking, meetings = [["", "Bot", heading]], [["", "Bot", *ranks]]
        for rank, each in zip(ranks, self.standings, strict=True):
            label = self.labels[each.entrant]
            ranking.append([rank, label, str(each.figure.estimate or f"{each.figure.mean:.1f}")])
            meetings.append([rank, label, *map(self._cell, self._row_of(each))])
        deals = f"{self.deals:,} {'deal' if self.deals == 1 else 'deals'}"
        matches = f"{self.matches:,} {'match' if self.matches == 1 else 'matches'}"
        lines = [
            *_in_columns(ranking),
            f"\nWho beat whom: {meaning}.",
            *_in_columns(meetings),
            "\nIn brackets are 95% intervals. A * marks a result whose own interval rules out a tie.",
            f"{deals} and {matches} in {self.seconds:.2f} s.",
        ]
        # Not every terminal's encoding has the minus sign.
        return "\n".join(lines).replace("−", "-")

    def _row_of(self, standing: Standing) -> list[Figure | None]:
        """Against each bot in the order of the standings, with None for itself."""
        return [standing.against.get(other.entrant) for other in self.standings]

    def _cell(self, figure: Figure | None) -> str:
        if figure is None:
            return "."
        text, tie = (f"{figure.mean:.1%}", 0.5) if self.contest.is_of_duels else (f"{figure.mean:+.1f}", 0)
        return text + "*" * bool(figure.estimate and not figure.estimate.holds(tie))


def _as_json(figure: Figure) -> Json:
    return figure.estimate.to_json() if figure.estimate else {"mean": figure.mean, "low": None, "high": None}


def _in_columns(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
