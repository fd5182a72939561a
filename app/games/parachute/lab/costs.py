"""How long bots take over a match of Parachute, fitted to timings on one core."""

from engine.cards import DECK
from engine.parachute.options import Options
from engine.parachute.state import pack
from engine.sight import Level

SECONDS_A_ROUND = {"random": 0.0026, "easy": 0.0055, "normal": 0.011, "hard": 0.07}  # with one deck
# A planner is slower with a large hand: this many times with 13 cards, and again with each card more.
THIRTEEN_CARDS = {"normal": 4.4, "hard": 1.7}
ANOTHER_CARD = 1.4
CUT_SHORT_BY_CRASHES = 0.6
SEARCHING_FOR_ASSISTS = 2.5


def seconds_a_match(options: Options, players: int, level: Level) -> float:
    cards = len(pack(players))
    seconds = options.rounds * SECONDS_A_ROUND[level] * cards / len(DECK)
    if level == "hard" and options.scoring == "shared":
        seconds *= SEARCHING_FOR_ASSISTS
    if options.deal == "all" and level in THIRTEEN_CARDS:
        seconds *= THIRTEEN_CARDS[level] * ANOTHER_CARD ** (cards / players - 13)
    return seconds * (CUT_SHORT_BY_CRASHES if options.jam == "crash" and options.deal != "all" else 1)
