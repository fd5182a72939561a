"""Styles of play that exist only for experiments. Each changes one habit of an ordinary bot."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple

from engine.entries import Move
from engine.sight import Bot, Sight


class Policy(NamedTuple):
    help: str
    bot: Bot


def avoiding(unwanted: Callable[[Sight, Move], bool], bot: Bot) -> Bot:
    """The bot, but making an unwanted move only when it has no other and cannot pass."""
    return partial(_avoid, unwanted, bot)


def never(kind: type[Move], bot: Bot) -> Bot:
    return avoiding(partial(_is_a, kind), bot)


def preferring(wish: Callable[[Sight, Random], Move | None], bot: Bot) -> Bot:
    """The move that is wished for, if there is one and it is legal, and otherwise the bot's."""
    return partial(_prefer, wish, bot)


def _avoid(unwanted: Callable[[Sight, Move], bool], bot: Bot, sight: Sight, rng: Random) -> Move | None:
    others = [move for move in sight.legal if not unwanted(sight, move)]
    if others:
        return bot(sight._replace(legal=others), rng)
    return None if sight.may_pass else bot(sight, rng)


def _is_a(kind: type[Move], sight: Sight, move: Move) -> bool:
    return isinstance(move, kind)


def _prefer(wish: Callable[[Sight, Random], Move | None], bot: Bot, sight: Sight, rng: Random) -> Move | None:
    wished = wish(sight, rng)
    return wished if wished in sight.legal else bot(sight, rng)
