"""Asking a bot what it would do."""

from random import Random

from engine.bots import choose_move
from engine.sight import sight_of

SMALL_EFFORT = 0.1


def choice(match, level, seat=0, seed=0, effort=1.0):
    return choose_move(match.game.id, level, sight_of(match, seat), Random(seed), effort)


def choices(match, level, seat=0, seeds=30):
    """All that the bot does over many seeds."""
    return {choice(match, level, seat, seed) for seed in range(seeds)}


def seats_with_moves(match):
    return [seat for seat in range(match.players) if match.game.legal_moves(match.state, seat)]
