"""Questions about Parachute's rules, asked for every number of players."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from app.features.lab.arms import Arm, arm
from app.features.lab.experiments.questions import Answer, Question
from app.features.lab.plotting.charts import Chart, Point
from app.features.lab.stats.estimates import Estimate
from app.games.parachute.lab.game import PARACHUTE
from engine.options import Value
from engine.parachute.game import Parachute

if TYPE_CHECKING:
    from app.features.lab.experiments.evidence import Evidence

Tables = Mapping[int, Arm]  # by the number of players
GAMES = 250


def _tables(**options: Value) -> Tables:
    return {
        players: arm(PARACHUTE, *["easy"] * players, rounds=1, **options) for players in Parachute.players
    }


STANDARD = _tables()
NO_WRAP, NO_RESERVE, TURN_CLOCK = _tables(wrap=False), _tables(jam="crash"), _tables(clock="turn")
NARROWEST = _tables(wrap=False, jam="crash", clock="turn")
ALL_DEALT = _tables(deal="all")

READINGS = {
    "Standard": STANDARD,
    "No king next to ace": NO_WRAP,
    "No reserve": NO_RESERVE,
    "Every turn costs": TURN_CLOCK,
    "Narrowest reading": NARROWEST,
}
DEALS = {"Five each": STANDARD, "Everything dealt": ALL_DEALT}


def _games(series: Mapping[str, Tables]) -> dict[Arm, int]:
    return {table: GAMES for tables in series.values() for table in tables.values()}


def _by_players(
    evidence: "Evidence", series: Mapping[str, Tables], metric: str, title: str, axis: str
) -> Chart:
    points = [
        Point(str(players), evidence.of(table, metric), label)
        for label, tables in series.items()
        for players, table in tables.items()
    ]
    return Chart(title, axis, points, shape="lines", across="Players")


def _gaps(evidence: "Evidence", tables: Tables, metric: str) -> list[Estimate]:
    return [evidence.gap(table, STANDARD[players], metric) for players, table in tables.items()]


def _span(evidence: "Evidence", tables: Tables, metric: str) -> str:
    """From the table with the lowest figure to the one with the highest."""
    ranked = sorted((evidence.of(table, metric), players) for players, table in tables.items())
    (least, fewest), (most, at) = ranked[0], ranked[-1]
    return f"from {least} with {fewest} players to {most} with {at}"


def _ruling_charts(evidence: "Evidence") -> list[Chart]:
    crashing = {label: READINGS[label] for label in READINGS if READINGS[label] in (NO_RESERVE, NARROWEST)}
    return [
        _by_players(
            evidence, READINGS, "base", "What each ruling is worth", "Base score of a round, out of 100."
        ),
        _by_players(evidence, crashing, "crash_rate", "Without a reserve", "Rounds that crash in a jam."),
    ]


def _ruling_answer(evidence: "Evidence") -> Answer:
    smallest, largest = STANDARD[3], STANDARD[8]
    first_of_few, first_of_many = (evidence.of(table, "first_turn_edge") for table in (smallest, largest))
    crashes = [evidence.of(table, "crash_rate") for table in NARROWEST.values()]
    return Answer(
        "Hardly ever. Each of Cardtable's three main rulings is needed, at every size of table.",
        [
            "On the narrowest reading, a king is not next to an ace, a jam ends the round, and every turn "
            f"costs 10 points. Crashes then range {_span(evidence, NARROWEST, 'crash_rate')}. Under the "
            f"Standard rules no round can crash, and the base ranges {_span(evidence, STANDARD, 'base')}.",
            "Take one ruling away at a time. Without the king next to the ace, the base ranges "
            f"{_span(evidence, NO_WRAP, 'base')}. Without the reserve, crashes range "
            f"{_span(evidence, NO_RESERVE, 'crash_rate')}. If every turn costs, the base is at best "
            f"{max(evidence.of(table, 'base') for table in TURN_CLOCK.values())}.",
            f"Rotating the first player matters most at a large table. Going first is worth {first_of_few} "
            f"points of assists with 3 players, and {first_of_many} with 8.",
        ],
        {
            "the narrowest reading nearly always crashes": all(each.above(0.93) for each in crashes),
            "losing any ruling lowers the base at every table": all(
                gap.below(-10)
                for lost in (NO_WRAP, NO_RESERVE, TURN_CLOCK)
                for gap in _gaps(evidence, lost, "base")
            ),
            "three is the hardest table, as the tips say": all(
                evidence.of(table, "base").above(evidence.of(smallest, "base").high + 10)
                for table in STANDARD.values()
                if table != smallest
            ),
            "going first is worth more at a large table": first_of_many.above(first_of_few.high),
        },
    )


def _deal_charts(evidence: "Evidence") -> list[Chart]:
    return [
        _by_players(
            evidence, DEALS, "base", "Five each, or everything", "Base score of a round, out of 100."
        ),
        _by_players(evidence, DEALS, "laps", "Length of a round", "Times round the table."),
    ]


def _deal_answer(evidence: "Evidence") -> Answer:
    def of_four(metric: str) -> str:
        return f"{evidence.of(STANDARD[4], metric)} to {evidence.of(ALL_DEALT[4], metric)}"

    return Answer(
        "Five each. With everything dealt, a round is over within two laps, at close to full score.",
        [
            f"With four players, dealing everything lifts the base from {of_four('base')}, and cuts the laps "
            f"from {of_four('laps')}. Assists, which are what separates the players, fall from "
            f"{of_four('assists')} a round.",
            "Over all sizes of table, the base with everything dealt ranges "
            f"{_span(evidence, ALL_DEALT, 'base')}. That leaves little to play for, but it makes a gentle "
            "first game.",
        ],
        {
            "dealing everything raises the base": all(
                gap.above(0) for gap in _gaps(evidence, ALL_DEALT, "base")
            ),
            "it means fewer assists": all(gap.below(0) for gap in _gaps(evidence, ALL_DEALT, "assists")),
            "it takes under two laps": all(evidence.of(each, "laps").below(2) for each in ALL_DEALT.values()),
            "its base is near 100": all(evidence.of(each, "base").above(85) for each in ALL_DEALT.values()),
        },
    )


RULINGS = Question(
    "rulings",
    "Can Parachute be finished on the narrowest reading of its text?",
    _games(READINGS),
    _ruling_charts,
    _ruling_answer,
)
DEAL = Question("deal", "Five cards each, or everything dealt?", _games(DEALS), _deal_charts, _deal_answer)
