"""Log entries: the moves that seats make and the chance that deals to them."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, TypeAlias

from engine.cards import VALUE, Card, Cards
from engine.refusals import Malformed, quoted

Seat: TypeAlias = int
Json: TypeAlias = dict[str, Any]


# Neither base is an `ABC`, whose `isinstance` is slow. The type checker still enforces `to_json`.
@dataclass(frozen=True, slots=True)
class Move:
    seat: Seat

    @abstractmethod
    def to_json(self) -> Json: ...


@dataclass(frozen=True, slots=True)
class Chance:
    @abstractmethod
    def to_json(self) -> Json: ...


Entry: TypeAlias = Move | Chance


def malformed(message: str) -> Malformed:
    return Malformed("malformed_move", message)


def read_card(value: object) -> Card:
    if not isinstance(value, str) or value not in VALUE:
        raise malformed(f"{quoted(value)} is not a card. A card is a rank and a suit, such as 7H or TS.")
    return value


def read_cards(name: str, values: object) -> Cards:
    if not isinstance(values, list):
        raise malformed(f'"{name}" must be a list of cards, not {quoted(values)}.')
    return tuple(map(read_card, values))


class Fields:
    """The JSON object of one entry, read with exact types."""

    def __init__(self, entry: object) -> None:
        if not isinstance(entry, dict):
            raise malformed(f"A move must be an object, not {quoted(entry)}.")
        self._entry = entry

    def __getitem__(self, name: str) -> object:
        if name not in self._entry:
            raise malformed(f'The move has no "{name}".')
        return self._entry[name]

    def integer(self, name: str) -> int:
        value = self[name]
        if type(value) is not int:
            raise malformed(f'"{name}" must be a whole number, not {quoted(value)}.')
        return value

    def integers(self, name: str) -> tuple[int, ...]:
        values = self[name]
        if not isinstance(values, list) or any(type(value) is not int for value in values):
            raise malformed(f'"{name}" must be a list of whole numbers.')
        return tuple(values)

    def seat(self) -> Seat:
        return self.integer("seat")

    def card(self, name: str) -> Card:
        return read_card(self[name])

    def cards(self, name: str) -> Cards:
        return read_cards(name, self[name])

    def require_no_seat(self) -> None:
        if "seat" in self._entry:
            raise malformed("A deal or a shuffle is made by chance, and has no seat.")

    def unknown_move(self, known: str) -> Malformed:
        return malformed(f"There is no move {quoted(self['move'])} in this game. The moves are {known}.")
