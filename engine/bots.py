"""The way in to every bot."""

from random import Random

from engine.battle_lines.bots import easy as battle_lines_easy
from engine.entries import Move
from engine.parachute.bots import easy as parachute_easy
from engine.sight import Bot, Level, Sight

_EASY: dict[str, Bot] = {"parachute": parachute_easy.choose, "battle-lines": battle_lines_easy.choose}


def at_random(sight: Sight, rng: Random) -> Move:
    return rng.choice(sight.legal)


def bot_for(game_id: str, level: Level, effort: float = 1.0) -> Bot:
    """`effort` scales a search's budget of work."""
    return at_random if level == "random" else _EASY[game_id]


def choose_move(game_id: str, level: Level, sight: Sight, rng: Random, effort: float = 1.0) -> Move | None:
    """The bot's move, or None to pass where it may."""
    return bot_for(game_id, level, effort)(sight, rng) if sight.legal else None
