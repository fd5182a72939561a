"""Questions about luck and good play in Battle Lines."""

from typing import TYPE_CHECKING

from app.features.lab.arms import Arm, arm
from app.features.lab.experiments.questions import Answer, Question
from app.features.lab.plotting.charts import Chart, Point, rows
from app.features.lab.stats.estimates import Estimate
from app.games.battle_lines.lab.arms import FEWER_GAMES, GAMES, PLAIN, PLAIN_SKILL, equals, trying, unequals
from app.games.battle_lines.lab.game import BATTLE_LINES

if TYPE_CHECKING:
    from app.features.lab.experiments.evidence import Evidence

EASY_SKILL, HARD_SKILL = (arm(BATTLE_LINES, level, "random") for level in ("easy", "hard"))
SYMMETRIC, SYMMETRIC_SKILL = equals(symmetric=True), unequals(symmetric=True)


def _choices_charts(evidence: "Evidence") -> list[Chart]:
    duels = {
        "Easy": EASY_SKILL,
        "Normal": PLAIN_SKILL,
        "Hard": HARD_SKILL,
        "Normal, Symmetric Start": SYMMETRIC_SKILL,
    }
    wins = {label: evidence.of(duel, "wins") for label, duel in duels.items()}
    return [rows("Choosing against not choosing", "Wins against random moves. Plain War is 50%.", wins, 0.5)]


def _choices_answer(evidence: "Evidence") -> Answer:
    skill, fair_skill = evidence.of(PLAIN_SKILL, "wins"), evidence.of(SYMMETRIC_SKILL, "wins")
    luck, gain = evidence.of(PLAIN, "better_deck_wins"), evidence.gap(SYMMETRIC_SKILL, PLAIN_SKILL, "wins")
    easy, hard = evidence.of(EASY_SKILL, "wins"), evidence.of(HARD_SKILL, "wins")
    return Answer(
        "Choices matter, and so does the deal. Symmetric Start takes out much of the luck.",
        [
            "In plain War nobody chooses, so anyone wins half their games. Here the normal bot, which "
            f"counts cards and plans its hand, wins {skill} against random moves. Depth adds little against "
            f"so weak a player: the easy bot wins {easy}, and the hard one {hard}. Between two normal bots, "
            f"the one that was dealt the higher ranks wins {luck}.",
            f"Symmetric Start makes the decks equal, and the normal bot then wins {fair_skill}: {gain}. The "
            "order of the cards is still luck. Games between equals get closer, with a margin of "
            f"{evidence.of(SYMMETRIC, 'margin')} cards instead of {evidence.of(PLAIN, 'margin')}.",
        ],
        {
            "choices beat random moves": skill.above(0.6),
            "the levels do about as well against random moves": all(
                evidence.gap(duel, PLAIN_SKILL, "wins").within(0.06) for duel in (EASY_SKILL, HARD_SKILL)
            ),
            "the better deck usually wins": luck.above(0.7),
            "Symmetric Start helps the better player": gain.above(0.05),
            "Symmetric Start makes games closer": evidence.gap(SYMMETRIC, PLAIN, "margin").below(0),
        },
    )


NEVER, SHOWING_LOW, HIDDEN_LOW = map(trying, ("no-sacrifice", "sacrifice-showing", "sacrifice-hidden"))
SACRIFICES = {
    "With a face-up card": SHOWING_LOW,
    "With a face-down card": HIDDEN_LOW,
    "When its plan says so": PLAIN,
}


def _sacrifice_charts(evidence: "Evidence") -> list[Chart]:
    gaps = {label: evidence.gap(each, NEVER, "lead") for label, each in SACRIFICES.items()}
    return [rows("Sacrificing, against never doing so", "Change in the final lead, in cards.", gaps, 0)]


def _sacrifice_answer(evidence: "Evidence") -> Answer:
    showing, hidden, planned = (evidence.gap(each, NEVER, "lead") for each in SACRIFICES.values())
    better_shown = evidence.gap(SHOWING_LOW, HIDDEN_LOW, "lead")
    return Answer(
        "Not as a habit. But the designers are right that the card to give up is one that is showing.",
        [
            "Take a bot that never attacks into a sure loss while it has another move. Make it throw a low "
            f"card at every high card that it cannot beat, and its final lead changes by {showing} cards "
            f"when the low card is face up, and by {hidden} when it is face down. Using the face-up card is "
            f"better by {better_shown}.",
            f"Sacrificing only when a plan of the whole hand calls for it is worth {planned} cards a game.",
        ],
        {
            "a habit of sacrificing gains next to nothing": showing.below(0.25) and hidden.below(0),
            "the face-up card is the better one to give": better_shown.above(0),
        },
    )


LOW = equals(low_initiative=True)
RECYCLED, RECYCLED_LOW = (equals("easy", recycle="all_cards", low_initiative=low) for low in (False, True))


def _initiative_charts(evidence: "Evidence") -> list[Chart]:
    def points(metric: str) -> list[Point]:
        return [
            *evidence.compared({"High card wins it": PLAIN, "Low card wins it": LOW}, metric),
            *evidence.compared({"Recycled, high card": RECYCLED, "Recycled, low card": RECYCLED_LOW}, metric),
        ]

    return [
        Chart(
            "Luck of the deal",
            "Wins of the better deck, by who takes the initiative.",
            points("better_deck_wins"),
            0.5,
        ),
        Chart("Margin", "Cards between the two piles at the end.", points("margin")),
    ]


def _initiative_answer(evidence: "Evidence") -> Answer:
    turn = evidence.of(PLAIN, "first_turn_edge")
    luck, margin = (evidence.gap(LOW, PLAIN, name) for name in ("better_deck_wins", "margin"))
    long_luck, long_margin = (
        evidence.gap(RECYCLED_LOW, RECYCLED, name) for name in ("better_deck_wins", "margin")
    )
    return Answer(
        "Its two cards are worth more than the first turn. Low card wins Initiative evens out the deal, "
        "but games get no closer.",
        [
            "Winning the initiative puts you two cards ahead at once, or more after a battle. The first "
            f"turn adds {turn} to that lead over the rest of the hand. Whoever takes the first hand's "
            f"initiative wins {evidence.of(PLAIN, 'first_turn_wins')} of games, though the better deck is "
            "likelier to take it.",
            f"When the low card takes it, the better deck wins {evidence.of(LOW, 'better_deck_wins')} "
            f"instead of {evidence.of(PLAIN, 'better_deck_wins')}, while the margin changes by {margin} "
            f"cards. With recycling, played by easy bots, the better deck's wins change by {long_luck}, and "
            f"the margin by {long_margin} from {evidence.of(RECYCLED, 'margin').figure}.",
        ],
        {
            "the first turn is worth something, but less than two cards": turn.above(0) and turn.below(2),
            "it helps the worse deck, with and without recycling": luck.below(0) and long_luck.below(0),
            "margins do not shrink, give or take a tenth": margin.above(
                -evidence.of(PLAIN, "margin").mean / 10
            )
            and long_margin.above(-evidence.of(RECYCLED, "margin").mean / 10),
        },
    )


PAIRS = {
    label: trying(f"show-{style}", line="pick_two")
    for label, style in {
        "Lowest two": "low",
        "Highest and lowest": "ends",
        "Middle two": "middle",
        "Highest two": "high",
    }.items()
}
ANY_NUMBER = {
    label: trying(f"show-{style}", line="free")
    for label, style in {
        "Nothing": "none",
        "The lowest card": "lowest",
        "The highest card": "highest",
        "Everything": "all",
    }.items()
}


def _showing_charts(evidence: "Evidence") -> list[Chart]:
    def against_first(arms: dict[str, Arm]) -> dict[str, Estimate]:
        (_, first), *others = arms.items()
        return {label: evidence.gap(each, first, "lead") for label, each in others}

    return [
        rows(
            "When two cards must be shown",
            "Final lead in cards, against showing the lowest two.",
            against_first(PAIRS),
            0,
        ),
        rows(
            "When none need be", "Final lead in cards, against showing nothing.", against_first(ANY_NUMBER), 0
        ),
    ]


def _showing_answer(evidence: "Evidence") -> Answer:
    lowest, *other_pairs = PAIRS.values()
    nothing, *something = ANY_NUMBER.values()
    ends, middle, high = (evidence.gap(each, lowest, "lead") for each in other_pairs)
    one_low, one_high, everything = (evidence.gap(each, nothing, "lead") for each in something)
    return Answer(
        "Never show a card that you need not. If you must show two, which two matters little.",
        [
            "When any number may be shown, turning up just the lowest card changes the final lead by "
            f"{one_low} cards, just the highest by {one_high}, and the whole line by {everything}. So "
            "nobody should, and the free choice is no choice: both lines stay face down.",
            f"When two must be shown, the highest two are worth {high} cards a game against the lowest two, "
            f"the middle two {middle}, and the highest and lowest {ends}. The opponent here does not learn "
            "the habit. One who did could guess the hidden cards, so vary it.",
        ],
        {
            "showing a needless card loses": all(each.below(0) for each in (one_low, one_high, everything)),
            "the choice of two is worth less than one needless card": all(
                each.within(-one_low.mean / 2) for each in (ends, middle, high)
            ),
        },
    )


CHOICES = Question(
    "choices",
    "How much do choices matter, and does Symmetric Start take luck out?",
    dict.fromkeys([PLAIN_SKILL, SYMMETRIC_SKILL, EASY_SKILL, PLAIN], GAMES)
    | {SYMMETRIC: FEWER_GAMES, HARD_SKILL: 400},
    _choices_charts,
    _choices_answer,
)
SACRIFICE = Question(
    "sacrifice",
    "Is it good to sacrifice a low card against a high one?",
    dict.fromkeys([NEVER, *SACRIFICES.values()], GAMES),
    _sacrifice_charts,
    _sacrifice_answer,
)
INITIATIVE = Question(
    "initiative",
    "What is the initiative worth, and does Low card wins Initiative balance the game?",
    {PLAIN: GAMES} | dict.fromkeys([LOW, RECYCLED, RECYCLED_LOW], FEWER_GAMES),
    _initiative_charts,
    _initiative_answer,
)
SHOWING = Question(
    "showing",
    "What's up?: which cards should be shown?",
    dict.fromkeys(PAIRS.values(), FEWER_GAMES) | dict.fromkeys(ANY_NUMBER.values(), FEWER_GAMES // 2),
    _showing_charts,
    _showing_answer,
)
