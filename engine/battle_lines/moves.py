"""Battle Lines' log entries, and their JSON."""

from dataclasses import dataclass
from typing import TypeAlias

from engine.cards import Cards
from engine.entries import Chance, Entry, Fields, Json, Move, Seat, malformed, read_cards

Slot: TypeAlias = int
Slots: TypeAlias = tuple[Slot, ...]


@dataclass(frozen=True, slots=True)
class Deal(Chance):
    decks: tuple[Cards, ...]

    def to_json(self) -> Json:
        return {"move": "deal", "decks": [list(deck) for deck in self.decks]}


@dataclass(frozen=True, slots=True)
class Shuffle(Chance):
    pile: Seat
    cards: Cards

    def to_json(self) -> Json:
        return {"move": "shuffle", "pile": self.pile, "cards": list(self.cards)}


@dataclass(frozen=True, slots=True)
class Arrange(Move):
    up: Slots

    def to_json(self) -> Json:
        return {"seat": self.seat, "move": "arrange", "up": list(self.up)}


@dataclass(frozen=True, slots=True)
class Attack(Move):
    slots: Slots
    at: Slot

    def to_json(self) -> Json:
        return {"seat": self.seat, "move": "attack", "with": list(self.slots), "at": self.at}


@dataclass(frozen=True, slots=True)
class Spy(Move):
    slots: Slots
    at: Slot

    def to_json(self) -> Json:
        return {"seat": self.seat, "move": "spy", "with": list(self.slots), "at": self.at}


@dataclass(frozen=True, slots=True)
class PlayAce(Move):
    def to_json(self) -> Json:
        return {"seat": self.seat, "move": "ace"}


@dataclass(frozen=True, slots=True)
class Yield(Move):
    def to_json(self) -> Json:
        return {"seat": self.seat, "move": "yield"}


def read_entry(entry: object) -> Entry:
    fields = Fields(entry)
    match fields["move"]:
        case "attack":
            return Attack(fields.seat(), fields.integers("with"), fields.integer("at"))
        case "deal":
            fields.require_no_seat()
            decks = fields["decks"]
            if not isinstance(decks, list):
                raise malformed('"decks" must be a list of two decks.')
            return Deal(tuple(read_cards("decks", deck) for deck in decks))
        case "shuffle":
            fields.require_no_seat()
            return Shuffle(fields.integer("pile"), fields.cards("cards"))
        case "arrange":
            return Arrange(fields.seat(), fields.integers("up"))
        case "spy":
            return Spy(fields.seat(), fields.integers("with"), fields.integer("at"))
        case "ace":
            return PlayAce(fields.seat())
        case "yield":
            return Yield(fields.seat())
    raise fields.unknown_move("attack, arrange, spy, ace and yield")
