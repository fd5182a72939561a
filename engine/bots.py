"""The way in to every bot."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple, TypeAlias

from engine.battle_lines.bots import easy as lines_easy
from engine.battle_lines.bots import hard as lines_hard
from engine.battle_lines.bots import normal as lines_normal
from engine.entries import Move
from engine.parachute.bots import easy as parachute_easy
from engine.parachute.bots import hard as parachute_hard
from engine.parachute.bots import normal as parachute_normal
from engine.search.ranking import Ranking
from engine.sight import Bot, Level, Sight

Search: TypeAlias = Callable[[Sight, Random, float], Ranking]


class _Bots(NamedTuple):
    easy: Bot
    normal: Bot
    search: Search


_BOTS = {
    "parachute": _Bots(parachute_easy.choose, parachute_normal.choose, parachute_hard.rank),
    "battle-lines": _Bots(lines_easy.choose, lines_normal.choose, lines_hard.rank),
}


def at_random(sight: Sight, rng: Random) -> Move:
    return rng.choice(sight.legal)


def bot_for(game_id: str, level: Level, effort: float = 1.0) -> Bot:
    """`effort` scales a search's budget of work."""
    bots = _BOTS[game_id]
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


def rank_moves(game_id: str, sight: Sight, rng: Random, effort: float = 1.0) -> Ranking:
    """Every legal move, and passing where that is allowed, as the hard bot ranks them."""
    return _BOTS[game_id].search(sight, rng, effort) if sight.legal else Ranking("", [])


def _first_choice(search: Search, effort: float, sight: Sight, rng: Random) -> Move | None:
    if len(sight.legal) == 1 and not sight.may_pass:
        return sight.legal[0]
    return search(sight, rng, effort).moves[0].move
