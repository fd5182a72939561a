"""Does Parachute's scoring reward courtesy, and which would?"""

from typing import TYPE_CHECKING

from app.features.lab.arms import arm
from app.features.lab.experiments.questions import Answer, Question
from app.features.lab.plotting.charts import Chart, rows
from app.games.parachute.lab.game import PARACHUTE
from app.games.parachute.lab.scorings import (
    CHOSEN,
    DODGES,
    ENOUGH,
    EVERY_SCORING,
    PRESET,
    Scoring,
    Search,
    games_for,
    tables_for,
)
from engine.parachute.options import PRESETS, Options

if TYPE_CHECKING:
    from app.features.lab.experiments.evidence import Evidence

SEATS = PARACHUTE.usual_players
TABLES = tables_for(SEATS)
PLANNERS = arm(PARACHUTE, *["normal"] * SEATS, **PRESET.options)

_GOOD_SAMARITAN = next(preset for preset in PRESETS if preset.id == "samaritan")
STANDARD, SAMARITAN = Scoring.of(Options()), Scoring.of(PARACHUTE.rules.options.read(_GOOD_SAMARITAN.options))
SCORINGS = {"Standard": STANDARD, _GOOD_SAMARITAN.label: SAMARITAN, PRESET.label: CHOSEN}


def _charts(evidence: "Evidence") -> list[Chart]:
    search = Search(evidence, SEATS)
    helpful = {label: search.most_helpful_wins(scoring) for label, scoring in SCORINGS.items()}
    dodges = [
        rows(
            f"Dodges under {label}",
            "One style's wins among three helpers. A fair share is 25%.",
            {name: search.wins(style, scoring) for style, name in DODGES.items()},
            search.fair_share,
        )
        for label, scoring in SCORINGS.items()
    ]
    axis = "Wins that go to whoever gave the most assists, among four helpers."
    return [rows("Does the most helpful player win?", axis, helpful), *dodges]


def _answer(evidence: "Evidence") -> Answer:
    search = Search(evidence, SEATS)
    usual, samaritan, chosen = (
        {style: search.wins(style, scoring) for style in DODGES} for scoring in (STANDARD, SAMARITAN, CHOSEN)
    )
    base_lost = evidence.gap(TABLES["holder"], TABLES["helper"], "base")
    hoarder, helper = (
        evidence.mean_of(search.tallies[style].own_assists()) for style in ("holder", "helper")
    )
    helpful, among_planners = search.most_helpful_wins(CHOSEN), evidence.of(PLANNERS, "most_helpful_wins")
    return Answer(
        f"Not as published: holding your cards back wins. With four players, the {PRESET.label} preset "
        "puts that right.",
        [
            "Among four players who always help, the Standard points give the most helpful "
            f"{search.most_helpful_wins(STANDARD)} of the wins. A dodge is a way of being less "
            f"courteous. Seat one among three helpers, where 25% is fair. Never helping takes "
            f"{usual['refuser']}, and never asking {usual['loner']}. But "
            f"keeping two cards takes {usual['keeper']}, and holding all back {usual['holder']}, while it "
            f"changes everyone's base by {base_lost} a round.",
            f"{_GOOD_SAMARITAN.label} pays the helper alone, so the most assists always win. What that "
            f"really rewards is hoarding. A hand that is never played has the most to help with: it gives "
            f"{hoarder} assists a match where a helper gives {helper}, and takes {samaritan['holder']} of "
            f"the wins. Never asking, which denies the others their points, takes {samaritan['loner']}.",
            f"So holding back must cost, and being helped must pay. The lab scored the same matches under "
            f"all {len(EVERY_SCORING):,} settings of those two and of helping, and kept those under "
            f"which every dodge is clearly below a fair "
            f"share. None does better than {CHOSEN}, which is the {PRESET.label} preset. The most helpful "
            f"player then takes {helpful} of the wins, and among normal bots {among_planners}. Never "
            f"helping takes {chosen['refuser']}, never asking {chosen['loner']}, holding back "
            f"{chosen['holder']} and keeping two {chosen['keeper']}.",
        ],
        {
            "as published, holding back wins": usual["holder"].above(0.5),
            "so does keeping two": usual["keeper"].above(search.fair_share),
            "holding back lowers the base": base_lost.below(0),
            "the hoarder gives more than a helper": hoarder.above(helper.high),
            "paying the helper alone rewards hoarding": samaritan["holder"].above(usual["holder"].high),
            "it rewards not asking": samaritan["loner"].above(search.fair_share),
            "the preset is the search's best": search.best() == CHOSEN,
            "under it the most helpful usually wins": helpful.above(ENOUGH),
        },
    )


COURTESY = Question(
    "courtesy", "Does the scoring reward courtesy?", games_for(SEATS) | {PLANNERS: 500}, _charts, _answer
)
