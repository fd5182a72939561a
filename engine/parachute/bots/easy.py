"""The fixed baseline: lay the widest fork first, ask when stuck, always help."""

from random import Random

from engine.entries import Move
from engine.parachute.moves import Ask, Assist, Lay, Reserve
from engine.sight import Sight


def choose(sight: Sight, rng: Random) -> Move:
    keenest = max(map(_keenness, sight.legal))
    return rng.choice([move for move in sight.legal if _keenness(move) == keenest])


def _keenness(move: Move) -> int:
    match move:
        case Lay(cards=cards):
            return 1 + len(cards)
        case Assist() | Reserve():
            return 2
        case Ask():
            return 1
    return 0
