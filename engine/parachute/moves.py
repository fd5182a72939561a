"""Parachute's log entries, and their JSON."""

from dataclasses import dataclass
from typing import TypeAlias

from engine.cards import Card, Cards
from engine.entries import Chance, Entry, Fields, Json, Move

Place: TypeAlias = int


@dataclass(frozen=True, slots=True)
class Deal(Chance):
    deck: Cards

    def to_json(self) -> Json:
        return {"move": "deal", "deck": list(self.deck)}


@dataclass(frozen=True, slots=True)
class Lay(Move):
    cards: Cards
    on: Place

    def to_json(self) -> Json:
        return {"seat": self.seat, "move": "lay", "cards": list(self.cards), "on": self.on}


@dataclass(frozen=True, slots=True)
class Assist(Move):
    card: Card
    on: Place

    def to_json(self) -> Json:
        return {"seat": self.seat, "move": "assist", "card": self.card, "on": self.on}


@dataclass(frozen=True, slots=True)
class Reserve(Move):
    card: Card

    def to_json(self) -> Json:
        return {"seat": self.seat, "move": "reserve", "card": self.card}


@dataclass(frozen=True, slots=True)
class Ask(Move):
    def to_json(self) -> Json:
        return {"seat": self.seat, "move": "ask"}


@dataclass(frozen=True, slots=True)
class EndTurn(Move):
    def to_json(self) -> Json:
        return {"seat": self.seat, "move": "end_turn"}


def read_entry(entry: object) -> Entry:
    fields = Fields(entry)
    match fields["move"]:
        case "deal":
            fields.require_no_seat()
            return Deal(fields.cards("deck"))
        case "lay":
            return Lay(fields.seat(), fields.cards("cards"), fields.integer("on"))
        case "assist":
            return Assist(fields.seat(), fields.card("card"), fields.integer("on"))
        case "reserve":
            return Reserve(fields.seat(), fields.card("card"))
        case "ask":
            return Ask(fields.seat())
        case "end_turn":
            return EndTurn(fields.seat())
    raise fields.unknown_move("lay, ask, assist, reserve and end_turn")
