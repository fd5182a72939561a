"""Questions about whether Battle Lines' variants earn their place."""

from typing import TYPE_CHECKING

from app.features.lab.experiments.questions import Answer, Question
from app.features.lab.plotting.charts import Chart, rows
from app.games.battle_lines.lab.arms import FEWER_GAMES, GAMES, PLAIN, PLAIN_SKILL, equals, trying, unequals
from engine.battle_lines.options import PRESETS

if TYPE_CHECKING:
    from app.features.lab.experiments.evidence import Evidence

SKILL_AXIS = "Wins of the normal bot against random moves."

DEUCES, DEUCES_SKILL = equals(deuces_over_aces=True), unequals(deuces_over_aces=True)
HOLE, HOLE_SKILL = equals(ace_in_the_hole=True), unequals(ace_in_the_hole=True)
HASTY = trying("ace-at-once", ace_in_the_hole=True)


def _aces_charts(evidence: "Evidence") -> list[Chart]:
    duels = {"Plain": PLAIN_SKILL, "Deuces over Aces": DEUCES_SKILL, "Ace in the Hole": HOLE_SKILL}
    timing = {"Waiting for its moment": evidence.gap(HOLE, HASTY, "lead")}
    return [
        Chart("Skill", SKILL_AXIS, evidence.compared(duels, "wins")),
        rows("Timing the hole ace", "Final lead in cards, against playing it at once.", timing, 0),
    ]


def _aces_answer(evidence: "Evidence") -> Answer:
    deuces, hole = (evidence.gap(duel, PLAIN_SKILL, "wins") for duel in (DEUCES_SKILL, HOLE_SKILL))
    swings, timing = evidence.gap(DEUCES, PLAIN, "lead_changes"), evidence.gap(HOLE, HASTY, "lead")
    return Answer(
        "Deuces add a little. So does Ace in the Hole, which the designers undersold: it pays to wait.",
        [
            f"A 2 beats an ace {evidence.of(DEUCES, 'upsets')} times a game. That changes the better "
            f"player's wins by {deuces}, but it does not make games swing: lead changes move by {swings}.",
            f"The hole ace is nearly always played, {evidence.of(HOLE, 'aces').figure} of the two in a "
            f"game, so the only choice is when. Holding it for a bigger fight is worth {timing} cards "
            "against playing it at the first loss, and the variant changes the better player's wins by "
            f"{hole}.",
        ],
        {
            "deuces reward skill a little": deuces.above(0) and deuces.below(0.1),
            "deuces do not add lead changes": swings.within(0.2),
            "the hole ace is nearly always played": evidence.of(HOLE, "aces").above(1.8),
            "waiting with the ace pays, a little": timing.above(0) and timing.below(3),
        },
    )


SPIES, NO_SPIES = equals(spies=True), trying("no-spies", spies=True)
FLANKING, NO_FLANKS = equals(flanking=True), trying("no-flanks", flanking=True)
PRESET = next(preset for preset in PRESETS if preset.id == "tactician")
PRESET_EQUALS, PRESET_SKILL = equals("normal", **PRESET.options), unequals(**PRESET.options)


def _untried_charts(evidence: "Evidence") -> list[Chart]:
    worth = {
        "Spying": evidence.gap(SPIES, NO_SPIES, "lead"),
        "Flanking": evidence.gap(FLANKING, NO_FLANKS, "lead"),
    }
    choices = evidence.compared({"Plain": PLAIN, "With spies": SPIES, "With flanking": FLANKING}, "choices")
    return [
        rows("What the move is worth", "Final lead in cards, against never using it.", worth, 0),
        Chart("Choices a turn", "Legal moves when a turn begins.", choices),
    ]


def _untried_answer(evidence: "Evidence") -> Answer:
    spying, flanking = evidence.gap(SPIES, NO_SPIES, "lead"), evidence.gap(FLANKING, NO_FLANKS, "lead")
    skill = evidence.gap(PRESET_SKILL, PLAIN_SKILL, "wins")
    return Answer(
        "Flanking does, handsomely. Spies barely matter.",
        [
            f"Bots flank {evidence.of(FLANKING, 'flanks')} times a game. A player who flanks ends "
            f"{flanking} cards better off than one who never does, and one who never does wins only "
            f"{evidence.of(NO_FLANKS, 'wins')}. It also gives low cards a use: the better deck wins "
            f"{evidence.of(FLANKING, 'better_deck_wins')} instead of "
            f"{evidence.of(PLAIN, 'better_deck_wins')}.",
            f"Bots spy {evidence.of(SPIES, 'spies')} times a game, always with a jack that is already face "
            f"up, and it is worth {spying} cards.",
            f"The {PRESET.label} preset joins what these findings favour: {PRESET_SKILL.rules}. Under it "
            f"the normal bot wins {evidence.of(PRESET_SKILL, 'wins')} against random moves, though random "
            f"moves include bad flanks. Between equals, {evidence.of(PRESET_EQUALS, 'draw_rate')} of games "
            "are drawn.",
        ],
        {
            "flanking is worth several cards": flanking.above(3),
            "flanking helps the worse deck": evidence.gap(FLANKING, PLAIN, "better_deck_wins").below(0),
            "spying is worth under a card": spying.within(1),
            "the preset rewards skill": skill.above(0.1),
        },
    )


NO_LIMIT = 1000
ALL_CARDS, KINGS = (equals("easy", recycle=goal) for goal in ("all_cards", "kings"))
LONG_ALL_CARDS, LONG_KINGS = (
    equals("easy", recycle=goal, max_hands=NO_LIMIT) for goal in ("all_cards", "kings")
)
SKIP, SKIP_SKILL = equals(short_hand="skip"), unequals(short_hand="skip")


def _endings_charts(evidence: "Evidence") -> list[Chart]:
    games = {"No recycling": PLAIN, "For the four kings": LONG_KINGS, "For all the cards": LONG_ALL_CARDS}
    hands = {label: evidence.of(game, "hands") for label, game in games.items()}
    draws = evidence.compared({"Play it": PLAIN, "Skip it": SKIP}, "draw_rate")
    return [
        rows("Length of a game", f"Hands played, with a limit of {NO_LIMIT:,}.", hands),
        Chart("A last short hand", "Games that are drawn.", draws),
    ]


def _endings_answer(evidence: "Evidence") -> Answer:
    all_cards, kings = evidence.of(LONG_ALL_CARDS, "hands"), evidence.of(LONG_KINGS, "hands")
    by_kings, draws = evidence.of(KINGS, "four_kings"), evidence.gap(SKIP, PLAIN, "draw_rate")
    skill = evidence.gap(SKIP_SKILL, PLAIN_SKILL, "wins")
    return Answer(
        "Playing for all the cards takes hundreds of hands, and for the kings dozens. Skipping the short "
        "hand gives fewer draws.",
        [
            f"Left to run, a game between easy bots for all the cards lasts {all_cards} hands, and "
            f"{evidence.of(LONG_ALL_CARDS, 'cut_off')} were still going at {NO_LIMIT:,}, so the true mean "
            f"is no lower. One for the kings lasts {kings}. Within the usual limit of 30 hands, the kings "
            f"end {by_kings} of games; playing for all the cards, {evidence.of(ALL_CARDS, 'cut_off')} reach "
            "the limit.",
            f"Between normal bots, skipping the last short hand changes draws by {draws}, from "
            f"{evidence.of(PLAIN, 'draw_rate').figure}. It leaves {evidence.of(SKIP, 'unplayed')} cards "
            f"unplayed, and makes no real difference to the better player's wins: {skill}.",
        ],
        {
            "all the cards take hundreds of hands": all_cards.above(150),
            "the kings take dozens": kings.above(24) and kings.below(100),
            "skipping gives fewer draws": draws.below(0),
            "skipping leaves skill alone": skill.within(0.025),
        },
    )


ACES = Question(
    "aces",
    "Do Deuces over Aces add interest, and does Ace in the Hole add no depth?",
    dict.fromkeys([PLAIN, PLAIN_SKILL, DEUCES_SKILL, HOLE_SKILL], GAMES)
    | dict.fromkeys([DEUCES, HOLE, HASTY], FEWER_GAMES),
    _aces_charts,
    _aces_answer,
)
UNTRIED = Question(
    "spies-and-flanking",
    "Do spies and flanking earn their place?",
    dict.fromkeys([PLAIN, PLAIN_SKILL], GAMES)
    | dict.fromkeys([SPIES, NO_SPIES, FLANKING, NO_FLANKS, PRESET_EQUALS, PRESET_SKILL], FEWER_GAMES),
    _untried_charts,
    _untried_answer,
)
ENDINGS = Question(
    "endings",
    "How long does a recycled game last, and which ending is better?",
    dict.fromkeys([PLAIN, PLAIN_SKILL, SKIP, SKIP_SKILL], GAMES)
    | {ALL_CARDS: FEWER_GAMES, KINGS: FEWER_GAMES // 2, LONG_KINGS: 300, LONG_ALL_CARDS: 60},
    _endings_charts,
    _endings_answer,
)
