from dataclasses import dataclass
from typing import TypeAlias

from engine.battle_lines.moves import Slot
from engine.battle_lines.state import Ending, Fight
from engine.cards import Card, Cards
from engine.entries import Seat
from engine.events import Event, PrivateEvent

Faces: TypeAlias = tuple[Card | None, ...]  # None for a card that stays face down


@dataclass(frozen=True, slots=True)
class HandBegan(Event):
    kind = "hand_began"
    hand: int  # from 1
    size: int


@dataclass(frozen=True, slots=True)
class LineDealt(PrivateEvent):
    kind = "line_dealt"
    cards: Cards


@dataclass(frozen=True, slots=True)
class Arranged(Event):
    kind = "arranged"
    seat: Seat


@dataclass(frozen=True, slots=True)
class LinesShown(Event):
    kind = "lines_shown"
    lines: tuple[Faces, ...]


@dataclass(frozen=True, slots=True)
class Spied(Event):
    kind = "spied"
    seat: Seat
    slot: Slot
    jack: Card  # the spy, whatever its rank
    at: Slot


@dataclass(frozen=True, slots=True)
class SpyReported(PrivateEvent):
    kind = "spy_reported"
    at: Slot
    card: Card


@dataclass(frozen=True, slots=True)
class AceOffered(Event):
    """A seat is losing this fight, and must say whether it plays its ace."""

    kind = "ace_offered"
    seat: Seat
    fight: Fight


@dataclass(frozen=True, slots=True)
class AceAnswered(Event):
    kind = "ace_answered"
    seat: Seat
    played: bool


@dataclass(frozen=True, slots=True)
class Fought(Event):
    """A fight is over and its cards are taken."""

    kind = "fought"
    fight: Fight


@dataclass(frozen=True, slots=True)
class FirstTurnGiven(Event):
    kind = "first_turn_given"
    seat: Seat


@dataclass(frozen=True, slots=True)
class LeftoversKept(Event):
    kind = "leftovers_kept"
    seat: Seat
    cards: Faces


@dataclass(frozen=True, slots=True)
class Recycled(Event):
    kind = "recycled"
    seat: Seat
    count: int


@dataclass(frozen=True, slots=True)
class MatchEnded(Event):
    kind = "match_ended"
    ending: Ending
    scores: tuple[int, ...]
    winners: tuple[Seat, ...]
    from_decks: tuple[int, ...]  # how many of each score came from the deck, unfought
