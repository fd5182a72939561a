"""Does Parachute's scoring reward courtesy?"""

from itertools import product
from typing import TYPE_CHECKING

from app.games.parachute.lab.game import PARACHUTE
from app.lab.arms import Arm, arm
from app.lab.experiments.questions import Answer, Question
from app.lab.plotting.charts import Chart, Point, rows
from app.lab.stats.estimates import Estimate
from engine.options import Value
from engine.parachute.game import Parachute

if TYPE_CHECKING:
    from app.lab.experiments.evidence import Evidence
    from app.lab.stats.intervals import Values

SEATS = 4
GAMES = 250
PRESET = next(preset for preset in Parachute.presets if preset.id == "samaritan")
POINTS = range(11)
PLOTTED_HELPER_POINTS = (2, 4, 10)


def _among_helpers(policy: str, **options: Value) -> Arm:
    return arm(PARACHUTE, policy, *["helper"] * (SEATS - 1), **options)


HELPER, REFUSER, HOLDER, LONER = map(_among_helpers, ("helper", "refuser", "holder", "loner"))
PRESET_HOLDER, PRESET_LONER = (_among_helpers(policy, **PRESET.options) for policy in ("holder", "loner"))
STYLES = {"Always helps": HELPER, "Never helps": REFUSER, "Never asks": LONER, "Holds its cards back": HOLDER}


def _assists(evidence: "Evidence", table: Arm, kind: str) -> "Values":
    """A row for each match, and a column for each seat."""
    return evidence.columns(table, [f"{kind}@{seat}" for seat in range(SEATS)])


def most_helpful_wins(evidence: "Evidence", table: Arm, helper: int, asker: int) -> Estimate:
    """The same matches under other points. That is exact, because these bots never look at the score."""
    given, received = _assists(evidence, table, "given"), _assists(evidence, table, "received")
    points = helper * given + asker * received
    won, helped_most = (each == each.max(axis=1, keepdims=True) for each in (points, given))
    return evidence.share_of((won & helped_most).sum(axis=1) / won.sum(axis=1))


def _own_assists(evidence: "Evidence", table: Arm, kind: str) -> Estimate:
    seats = evidence.values(table, "seat").astype(int)
    return evidence.mean_of(_assists(evidence, table, kind)[range(len(seats)), seats])


def _charts(evidence: "Evidence") -> list[Chart]:
    wins = {label: evidence.of(table, "wins") for label, table in STYLES.items()}
    curves = [
        Point(str(asker), most_helpful_wins(evidence, HELPER, helper, asker), f"Helping pays {helper}")
        for helper, asker in product(PLOTTED_HELPER_POINTS, POINTS)
    ]
    return [
        rows("One style among three helpers", "Its share of the wins. A fair share is 25%.", wins, 1 / SEATS),
        Chart(
            "Does the most helpful player win?",
            "Wins that go to whoever gave the most assists, among four helpers.",
            curves,
            shape="lines",
            across="Points for being helped",
        ),
    ]


def _answer(evidence: "Evidence") -> Answer:
    helper, refuser, holder, loner = (evidence.of(each, "wins") for each in (HELPER, REFUSER, HOLDER, LONER))
    base_lost = evidence.gap(HOLDER, HELPER, "base")
    gives, gets = (_own_assists(evidence, HOLDER, kind) for kind in ("given", "received"))
    usual = _own_assists(evidence, HELPER, "given")
    grid = {points: most_helpful_wins(evidence, HELPER, *points) for points in product(POINTS, POINTS)}
    chosen = grid[int(PRESET.options["helper_points"]), int(PRESET.options["asker_points"])]
    still_holder, now_loner = evidence.of(PRESET_HOLDER, "wins"), evidence.of(PRESET_LONER, "wins")
    return Answer(
        "Partly. Refusing to help loses, but holding your cards back wins, at the table's expense.",
        [
            f"Among three players who always help, a fourth like them takes {helper} of the wins, where 25% "
            f"is fair. One who never helps takes {refuser}. One who holds cards back takes {holder}, and "
            f"changes everyone's base by {base_lost} a round. It wins by giving help, not by getting it: "
            f"with its hand always full, it gives {gives} assists a match where a helper gives {usual}, and "
            f"it receives only {gets}.",
            f"With 2 points each, whoever helped most gets {grid[2, 2]} of the wins. Of all {len(grid)} "
            "pairs of points, none does better than paying the helper alone, which by its nature gives "
            f"{chosen}. That is the {PRESET.label} preset: {PRESET.options['helper_points']} for helping, "
            f"and {PRESET.options['asker_points']} for being helped.",
            f"The preset is no cure for cunning. Holding back still takes {still_holder} of the wins, and "
            f"never asking, which takes {loner} under the Standard points, now takes {now_loner}.",
        ],
        {
            "never helping loses": refuser.below(1 / SEATS),
            "holding back wins": holder.above(0.5),
            "holding back lowers the base": base_lost.below(0),
            "the holder gives more than a helper": gives.above(usual.high),
            "the holder receives less than a helper": gets.below(usual.low),
            "no points beat the preset's": all(each.mean <= chosen.mean for each in grid.values()),
            "the preset rewards holding back and not asking": still_holder.above(0.5)
            and now_loner.above(0.25),
        },
    )


COURTESY = Question(
    "courtesy",
    "Does the scoring reward courtesy?",
    dict.fromkeys([*STYLES.values(), PRESET_HOLDER, PRESET_LONER], GAMES),
    _charts,
    _answer,
)
