"""What a metric is, and the ones that every game has."""

import math
from dataclasses import dataclass
from typing import Literal

from engine.entries import Move, Seat
from engine.match import Match


@dataclass(frozen=True)
class Metric:
    name: str
    label: str
    help: str
    # An amount is never negative, and an edge may be. A spread is the standard deviation of the metric `of`.
    kind: Literal["amount", "edge", "share", "spread"] = "amount"
    of: str = ""
    most: float = math.inf  # an amount's interval stops here
    even_chance: bool = False  # a share of wins, to be read against one seat's fair share
    occasional: bool = False  # left out of tables and plots where it never happened


MOVES = Metric("moves", "Moves", "Moves made in a match.")
SEAT_0_WINS = Metric(
    "seat_0_wins", "Wins of the first seat", "Seat 0's share of the wins.", "share", even_chance=True
)
# At a table of unlike players, these two are about the first one named.
WINS = Metric("wins", "Wins", "Share of the wins. A shared win is split.", "share", even_chance=True)
LEAD = Metric("lead", "Lead", "Final score, less the mean of the other seats'.", "edge")


def moves_in(match: Match) -> int:
    return sum(isinstance(entry, Move) for entry in match.log)


def win_share(match: Match, seat: Seat) -> float:
    winners = match.result.winners
    return (seat in winners) / len(winners)


def lead_of(scores: tuple[int, ...], seat: Seat) -> float:
    return scores[seat] - (sum(scores) - scores[seat]) / (len(scores) - 1)
