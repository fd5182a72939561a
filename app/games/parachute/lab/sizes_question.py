"""Which scoring makes courtesy win at each size of table?"""

from typing import TYPE_CHECKING

from app.features.lab.experiments.questions import Answer, Question
from app.features.lab.plotting.charts import Chart, Point
from app.games.parachute.lab.scorings import CHOSEN, DODGES, ENOUGH, EVERY_SCORING, PRESET, Search, games_for
from engine.parachute.game import Parachute

if TYPE_CHECKING:
    from app.features.lab.experiments.evidence import Evidence


def _searches(evidence: "Evidence") -> dict[int, Search]:
    return {players: Search(evidence, players) for players in Parachute.players}


def _charts(evidence: "Evidence") -> list[Chart]:
    searches = _searches(evidence)
    helpful = [Point(str(players), search.most_helpful_wins(CHOSEN)) for players, search in searches.items()]
    dodges = [
        Point(str(players), search.wins(style, CHOSEN), name)
        for style, name in DODGES.items()
        for players, search in searches.items()
    ]
    return [
        Chart(
            f"{PRESET.label}, by size of table",
            f"Wins of the most helpful player. The aim is {ENOUGH:.0%}.",
            helpful,
            par=ENOUGH,
            shape="lines",
            across="Players",
        ),
        Chart(
            "Dodges under that preset",
            "One style's wins among helpers. A fair share falls from 33% with 3 players to 12.5% with 8.",
            dodges,
            shape="lines",
            across="Players",
        ),
    ]


def _at_one_size(players: int, search: Search) -> tuple[str, bool]:
    """What the search found, and whether that is shown to work."""
    dodge = max(DODGES, key=lambda style: search.wins(style, CHOSEN).mean)
    preset = (
        f"With {players} players, the preset gives the most helpful {search.most_helpful_wins(CHOSEN)}, and "
        f"the best dodge, “{DODGES[dodge].lower()}”, takes {search.wins(dodge, CHOSEN)}, where "
        f"{search.fair_share:.1%} is fair."
    )
    best = search.best()
    if best is None:
        return f"{preset} No scoring is shown to stop every dodge.", False
    helpful = search.most_helpful_wins(best)
    works = helpful.above(ENOUGH)
    found = "The search finds nothing better." if best == CHOSEN else f"The best is {best}, with {helpful}."
    return f"{preset} {found}{'' if works else ' That is not shown to work.'}", works


def _answer(evidence: "Evidence") -> Answer:
    searches = _searches(evidence)
    found = {players: _at_one_size(players, search) for players, search in searches.items()}
    suited = [players for players, search in searches.items() if search.seems_to_work(CHOSEN)]
    at_both_ends = [
        each for each in EVERY_SCORING if all(searches[size].seems_to_work(each) for size in (3, 6))
    ]
    return Answer(
        f"No. The {PRESET.label} preset works with four players, and no scoring works for both three and "
        "six. Up to seven, each size has a scoring of its own. With eight, none is shown to work.",
        [
            f"A scoring works if the most helpful player takes at least {ENOUGH:.0%} of the wins, and none "
            "of four dodges takes more than a fair share. A small table needs more for being helped, or it "
            "pays never to ask. A large one needs less, or luck in being helped decides the match.",
            *(words for words, _works in found.values()),
            f"Each best is picked from {len(EVERY_SCORING):,} on the matches that also measure it, so it "
            "may do a little worse on new deals.",
        ],
        {
            "the preset suits four players only": suited == [4],
            "no scoring suits both three and six": not at_both_ends,
            "only eight has no scoring": [size for size, (_, works) in found.items() if not works] == [8],
            "with three, it pays never to ask": searches[3].wins("loner", CHOSEN).above(1 / 3),
        },
    )


SIZES = Question(
    "table-sizes",
    "Does one scoring make courtesy win at every size of table?",
    {table: games for players in Parachute.players for table, games in games_for(players).items()},
    _charts,
    _answer,
)
