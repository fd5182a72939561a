"""When an option, or a style of play, cannot make a difference that the lab could measure."""

from collections.abc import Container, Mapping
from typing import NamedTuple

from engine.options import Value


class Moot(NamedTuple):
    name: str  # of the option or the style
    why: str  # a clause: "it counts only when the deck is recycled"
    under: Mapping[str, Container[Value]] = {}  # it is moot when each of these options has one of its values
    among: tuple[str, ...] = ()  # and, if any are named, when only these levels and styles play
