"""The way in to every bot."""

from functools import partial
from random import Random

from engine.catalog import BOTS
from engine.entries import Move
from engine.search.bot_set import Search
from engine.search.ranking import Ranking
from engine.sight import Bot, Level, Sight
from engine.talk import Remark

TALKING_LEVELS: tuple[Level, ...] = ("normal", "hard")  # they listen, wait when asked, and speak


def at_random(sight: Sight, rng: Random) -> Move:
    return rng.choice(sight.legal)


def bot_for(game_id: str, level: Level, effort: float = 1.0) -> Bot:
    """`effort` scales a search's budget of work."""
    bots = BOTS[game_id]
    match level:
        case "random":
            return at_random
        case "easy":
            return bots.easy
        case "normal":
            return bots.normal
        case "hard":
            return partial(_first_choice, bots.search, effort)


def choose_move(game_id: str, level: Level, sight: Sight, rng: Random, effort: float = 1.0) -> Move | None:
    """The bot's move, or None to pass where it may."""
    return bot_for(game_id, level, effort)(sight, rng) if sight.legal else None


def remark_with(game_id: str, level: Level, sight: Sight, move: Move) -> Remark | None:
    say = BOTS[game_id].remark
    return say(sight, move) if say and level in TALKING_LEVELS else None


def rank_moves(game_id: str, sight: Sight, rng: Random, effort: float = 1.0) -> Ranking:
    """Every legal move, and passing where that is allowed, as the hard bot ranks them."""
    return BOTS[game_id].search(sight, rng, effort) if sight.legal else Ranking("", [])


def _first_choice(search: Search, effort: float, sight: Sight, rng: Random) -> Move | None:
    if len(sight.legal) == 1 and not sight.may_pass:
        return sight.legal[0]
    return search(sight, rng, effort).moves[0].move
