"""Which rank should spy, and what should count as low in a flank?"""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from app.features.lab.arms import Arm
from app.features.lab.experiments.questions import Answer, Question
from app.features.lab.plotting.charts import Chart, Point, rows
from app.features.lab.stats.estimates import Estimate
from app.games.battle_lines.lab.arms import FEWER_GAMES, equals, trying, unequals
from app.games.battle_lines.lab.variant_questions import SKILL_AXIS
from engine.battle_lines.options import Options
from engine.cards import ACE, JACK, TWO, rank_name, rank_of

if TYPE_CHECKING:
    from app.features.lab.experiments.evidence import Evidence

USUAL, BEST = Options().flank_limit, 8
LIMITS = range(TWO, ACE + 1)
FLANKING = {limit: equals(flanking=True, flank_limit=limit) for limit in LIMITS}
DUELS = {limit: unequals(flanking=True, flank_limit=limit) for limit in LIMITS}

SPY_RANKS = (TWO, 5, 8, JACK, ACE)
SPYING = {rank: equals(spies=True, spy_rank=rank) for rank in SPY_RANKS}
NOT_SPYING = {rank: trying("no-spies", spies=True, spy_rank=rank) for rank in SPY_RANKS}


def _worth_of_spying(evidence: "Evidence") -> dict[str, Estimate]:
    return {
        rank_name(rank_of(rank)).capitalize(): evidence.gap(SPYING[rank], NOT_SPYING[rank], "lead")
        for rank in SPY_RANKS
    }


def _by_limit(evidence: "Evidence", arms: Mapping[int, Arm], metric: str, title: str, axis: str) -> Chart:
    points = [Point(str(limit), evidence.of(table, metric)) for limit, table in arms.items()]
    return Chart(title, axis, points, shape="lines", across="Highest card in a flank")


def _charts(evidence: "Evidence") -> list[Chart]:
    return [
        _by_limit(evidence, DUELS, "wins", "Skill", SKILL_AXIS),
        _by_limit(evidence, FLANKING, "better_deck_wins", "Luck", "Wins of the better deck, between equals."),
        rows(
            "What spying is worth",
            "Final lead in cards, against never spying.",
            _worth_of_spying(evidence),
            0,
        ),
    ]


def _answer(evidence: "Evidence") -> Answer:
    skill = evidence.gap(DUELS[BEST], DUELS[USUAL], "wins")
    luck = evidence.gap(FLANKING[BEST], FLANKING[USUAL], "better_deck_wins")
    beyond = [evidence.gap(DUELS[limit], DUELS[BEST], "wins") for limit in LIMITS if limit > BEST]
    below = [evidence.gap(DUELS[limit], DUELS[USUAL], "wins") for limit in LIMITS if limit < USUAL]
    spying = _worth_of_spying(evidence).values()

    def flanks(limit: int) -> str:
        table = FLANKING[limit]
        return (
            f"{evidence.of(table, 'flanks').figure} of a game's {evidence.of(table, 'moves').figure} attacks"
        )

    return Answer(
        f"A flank limit of {BEST} is a little better than {USUAL}. Any rank will do for a spy, so "
        "keep the jack.",
        [
            "Call a game better if skill counts for more in it, and the deal for less. Every limit below "
            f"{USUAL} rewards skill less. Going from {USUAL} to {BEST} changes the better player's wins by "
            f"{skill}, and the better deck's by {luck}.",
            f"Above {BEST} there is no more to be had: the largest further change in the better player's "
            f"wins is {max(beyond)}. Flanking only becomes the usual attack. It makes {flanks(BEST)} with a "
            f"limit of {BEST}, and {flanks(ACE)} when any two cards may flank.",
            f"Over {len(SPY_RANKS)} ranks from the 2 to the ace, spying is worth from {min(spying)} to "
            f"{max(spying)} cards a game. These bots spy only with a card that is already face up, so the "
            "price of unmasking a high spy or a low one was not tested.",
        ],
        {
            "every lower limit rewards skill less": all(gap.below(0) for gap in below),
            "the best limit rewards skill a little more": skill.above(0) and skill.below(0.05),
            "it leaves less to the deal": luck.below(0),
            "no higher limit is clearly better": not any(gap.above(0) for gap in beyond),
            "with no limit, most attacks are flanks": evidence.of(FLANKING[ACE], "flanks").above(
                evidence.of(FLANKING[ACE], "moves").high / 2
            ),
            "no spy is worth half a card": all(worth.within(0.5) for worth in spying),
        },
    )


RANKS = Question(
    "spy-rank-and-flank-limit",
    "Which rank should spy, and what should count as low in a flank?",
    dict.fromkeys([*FLANKING.values(), *DUELS.values(), *SPYING.values(), *NOT_SPYING.values()], FEWER_GAMES),
    _charts,
    _answer,
)
