"""Moves with values: choosing the best, and showing them in order."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple, TypeVar

from engine.entries import Move

ChoiceT = TypeVar("ChoiceT")

_SAME = 1e-9


class Rated(NamedTuple):
    move: Move | None  # None is passing on a request for help
    value: float


class Ranking(NamedTuple):
    meaning: str  # what the values measure, as a phrase for people. More is better.
    moves: list[Rated]  # best first


def best_of(values: Mapping[ChoiceT, float], rng: Random) -> ChoiceT:
    """The choice with the highest value, at random among equals."""
    highest = max(values.values())
    return rng.choice([choice for choice, value in values.items() if value >= highest - _SAME])


def ranked(meaning: str, values: Mapping[Move | None, float]) -> Ranking:
    """Moves of the same value keep their order."""
    moves = [Rated(move, round(value, 6)) for move, value in values.items()]
    return Ranking(meaning, sorted(moves, key=lambda rated: -rated.value))
