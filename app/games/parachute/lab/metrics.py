"""The numbers kept from a match of Parachute. Most are means over the match's rounds."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from statistics import fmean

from app.features.lab.metrics import MOVES, SEAT_0_WINS, Metric, lead_of, moves_in, win_share
from engine.game import leaders
from engine.match import Match
from engine.parachute.events import Jammed, RoundEnded, TurnBegan
from engine.parachute.moves import Lay
from engine.parachute.scoring import FULL_SCORE
from engine.parachute.state import RoundScore, State

METRICS = (
    Metric("base", "Base score", "What every seat gains from a round.", most=FULL_SCORE),
    Metric("base_spread", "Spread of the base", "Standard deviation of a round's base.", "spread", of="base"),
    Metric("laps", "Laps", "Times round the table, in a round."),
    Metric("jams", "Jams", "Times that no card could be laid, in a round."),
    Metric("reserves", "Reserves", "Reserve chutes pulled, in a round."),
    Metric("crash_rate", "Crashes", "Rounds lost in a jam.", "share", occasional=True),
    Metric("forks", "Forks", "Lays of two or more cards, in a round."),
    Metric("assists", "Assists", "Cards laid to help, in a round."),
    Metric(
        "paid",
        "Paid for holding back",
        "Points that the table pays for holding cards back, in a round.",
        occasional=True,
    ),
    Metric("most_helpful_wins", "Wins of the most helpful", "Wins that go to whoever helped most.", "share"),
    SEAT_0_WINS,
    Metric(
        "first_turn_edge",
        "Worth of going first",
        "Points from assists for a round's first player, less the mean of the others'.",
        "edge",
    ),
    MOVES,
)


def measure(match: Match) -> dict[str, float]:
    state: State = match.state
    rounds = state.rounds
    forks = sum(isinstance(entry, Lay) and len(entry.cards) > 1 for entry in match.log)
    given = [sum(each.given[seat] for each in rounds) for seat in range(match.players)]
    return {
        "base": fmean(each.base for each in rounds),
        "base_squared": fmean(each.base**2 for each in rounds),
        "laps": fmean(ceil(turns / match.players) for turns in _turns_by_round(match)),
        "jams": sum(isinstance(logged.event, Jammed) for logged in match.events) / len(rounds),
        "reserves": fmean(each.reserves for each in rounds),
        "crash_rate": fmean(each.crashed for each in rounds),
        "forks": forks / len(rounds),
        "assists": fmean(sum(each.given) for each in rounds),
        "paid": fmean(sum(each.paid) for each in rounds),
        "seat_0_wins": win_share(match, 0),
        "first_turn_edge": fmean(
            lead_of(each.courtesy, number % match.players) for number, each in enumerate(rounds)
        ),
        "most_helpful_wins": sum(win_share(match, seat) for seat in leaders(given)),
        "moves": moves_in(match),
        **_tallies(rounds),
    }


def _tallies(rounds: Sequence[RoundScore]) -> dict[str, float]:
    """By round and seat. From these, the winner under any other scoring can be worked out."""
    tallies: dict[str, float] = {}
    for number, score in enumerate(rounds):
        tallies[f"base@{number}"] = score.base
        for kind, counts in (("given", score.given), ("received", score.received), ("held", score.held)):
            tallies |= {f"{kind}@{number}/{seat}": count for seat, count in enumerate(counts)}
    return tallies


def _turns_by_round(match: Match) -> list[int]:
    turns: Counter[int] = Counter()
    ended = 0
    for _, event in match.events:
        if isinstance(event, TurnBegan):
            turns[ended] += 1
        ended += isinstance(event, RoundEnded)
    return list(turns.values())
