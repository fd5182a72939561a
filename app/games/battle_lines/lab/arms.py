"""The tables at which the questions about Battle Lines are played."""

from app.features.lab.arms import Arm, arm
from app.games.battle_lines.lab.game import BATTLE_LINES
from engine.options import Value

GAMES = 2000
FEWER_GAMES = 1000


def equals(level: str = "normal", **options: Value) -> Arm:
    return arm(BATTLE_LINES, level, level, **options)


def unequals(**options: Value) -> Arm:
    """The match-up whose wins are called skill."""
    return arm(BATTLE_LINES, "normal", "random", **options)


def trying(policy: str, **options: Value) -> Arm:
    return arm(BATTLE_LINES, policy, "normal", **options)


PLAIN, PLAIN_SKILL = equals(), unequals()
