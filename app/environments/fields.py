"""An observation is one flat vector, made of named fields of numbers from 0 to 1."""

from array import array
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.options import Option, OptionSet

Counts: TypeAlias = "array[float]"  # an observation before it is scaled
Vector: TypeAlias = NDArray[np.float32]


class Field(NamedTuple):
    name: str
    size: int
    scale: int = 1  # the count that is written as 1, as is any higher one


class Layout:
    """A game's own fields, and after them one for each of its options."""

    def __init__(self, fields: Sequence[Field], options: OptionSet[Any]) -> None:
        self._options = options
        self.fields = (*fields, *map(_field_of, options))
        self.starts = dict(_starts(self.fields))
        self._scales = np.array([each.scale for each in self.fields for _ in range(each.size)], np.float32)
        self._ones = np.ones_like(self._scales)
        self.size = len(self._scales)

    def blank(self, options: Any) -> Counts:
        """With the options filled in, which are the same all through a match."""
        counts = array("f", [0]) * self.size
        for option in self._options:
            start, value = self.starts[f"options.{option.name}"], getattr(options, option.name)
            if isinstance(value, str):
                counts[start + list(option.values).index(value)] = 1
            else:
                counts[start] = value
        return counts

    def scaled(self, counts: Counts) -> Vector:
        """In place: the vector takes over the counts' memory."""
        vector = np.frombuffer(counts, np.float32)
        vector /= self._scales
        np.minimum(vector, self._ones, out=vector)
        return vector


def _field_of(option: Option) -> Field:
    name = f"options.{option.name}"
    if isinstance(option.values, range):
        return Field(name, 1, option.values[-1])
    return Field(name, len(option.values) if isinstance(option.default, str) else 1)


def _starts(fields: Sequence[Field]) -> Iterator[tuple[str, int]]:
    start = 0
    for each in fields:
        yield each.name, start
        start += each.size
