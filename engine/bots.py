"""The way in to every bot."""

from random import Random

from engine.entries import Move
from engine.sight import Level, Sight


def choose_move(game_id: str, level: Level, sight: Sight, rng: Random, effort: float = 1.0) -> Move | None:
    """The bot's move, or None to pass where it may. `effort` scales a search's budget of work."""
    return rng.choice(sight.legal) if sight.legal else None
