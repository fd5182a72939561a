"""What a game offers so that spectators can be told how a match stands."""

from collections.abc import Mapping
from math import tanh
from typing import Any, Protocol, TypeAlias

from engine.events import Event

# Numbers that describe a position, or the weights that were fitted to them, by name.
Features: TypeAlias = Mapping[str, float]


class Forecaster(Protocol):
    """It follows one match, and is given a spectator's events and views alone. It uses no chance."""

    def follow(self, event: Event) -> None: ...

    def outlook(self, view: Any) -> float: ...

    def is_telling(self, players: int) -> bool:
        """False where it would do no better than one constant guess, which it then gives."""


def weighed(features: Features, weights: Features) -> float:
    return sum([value * weights[name] for name, value in features.items()])


def chance_from(log_odds: float) -> float:
    return (1 + tanh(log_odds / 2)) / 2
