"""How long bots take over a match of Battle Lines, fitted to timings on one core."""

from math import exp

from engine.battle_lines.options import Options
from engine.sight import Level

PLAIN_HANDS = 5
HANDS_WITHOUT_A_LIMIT = {"all_cards": 330, "kings": 60}  # on average
SECONDS_A_HAND = {"random": 0.0002, "easy": 0.0003, "normal": 0.0006, "hard": 0.024}
# A bot is shown all that has happened, so each hand takes longer than the last.
SECONDS_A_HAND_SQUARED = {"random": 0, "easy": 0.000003, "normal": 0.0001, "hard": 0.0001}
# What more choices do to the hard bot's search.
ARRANGING = {"fixed": 1, "pick_two": 3.2, "free": 5.5}
FLANKING = 1.8


def seconds_a_match(options: Options, players: int, level: Level) -> float:
    hands: float = PLAIN_HANDS
    if usual := HANDS_WITHOUT_A_LIMIT.get(options.recycle):
        hands = usual * (1 - exp(-options.max_hands / usual))
    search = ARRANGING[options.line] * (FLANKING if options.flanking else 1) if level == "hard" else 1
    return hands * SECONDS_A_HAND[level] * search + hands**2 * SECONDS_A_HAND_SQUARED[level]
