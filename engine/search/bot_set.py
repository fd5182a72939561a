"""The bots that a game brings. `random` needs nothing from it."""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple, TypeAlias

from engine.entries import Move
from engine.search.forecast import Forecaster
from engine.search.ranking import Ranking
from engine.sight import Bot, Sight
from engine.talk import Remark

Search: TypeAlias = Callable[[Sight, Random, float], Ranking]  # the float scales its budget of work


class BotSet(NamedTuple):
    easy: Bot
    normal: Bot
    search: Search  # `hard` plays its first choice, and a replay's advice shows them all
    forecaster: Callable[[Any], Forecaster] | None = None  # from a match's options; for the outlook
    # For reviews: a gap between two of the search's values in the outlook's unit, or 0 if it is trifling.
    pricing: Callable[[Sight, float], float] | None = None
    # What a bot says along with a move, from what it saw before it.
    remark: Callable[[Sight, Move], Remark | None] | None = None
