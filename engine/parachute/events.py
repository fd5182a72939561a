from dataclasses import dataclass

from engine.cards import Card, Cards
from engine.entries import Seat
from engine.events import Event, PrivateEvent
from engine.parachute.moves import Place
from engine.parachute.state import RoundScore


@dataclass(frozen=True, slots=True)
class RoundBegan(Event):
    kind = "round_began"
    round: int  # from 1
    centre: Card


@dataclass(frozen=True, slots=True)
class TurnBegan(Event):
    kind = "turn_began"
    needs_a_look = False
    seat: Seat
    drew: int


@dataclass(frozen=True, slots=True)
class CardsReceived(PrivateEvent):
    kind = "cards_received"
    needs_a_look = False
    cards: Cards


@dataclass(frozen=True, slots=True)
class CardsHeld(PrivateEvent):
    """Where holding back costs points, every turn ends with one, so its presence tells nothing."""

    kind = "cards_held"
    needs_a_look = False
    cards: Cards  # those that fitted
    cost: int


@dataclass(frozen=True, slots=True)
class Ticked(Event):
    kind = "ticked"
    needs_a_look = False
    ticks: int
    base: int


@dataclass(frozen=True, slots=True)
class CardsLaid(Event):
    kind = "cards_laid"
    seat: Seat
    cards: Cards
    on: Place
    covered: Card


@dataclass(frozen=True, slots=True)
class HelpAsked(Event):
    kind = "help_asked"
    needs_a_look = False
    seat: Seat


@dataclass(frozen=True, slots=True)
class Assisted(Event):
    kind = "assisted"
    seat: Seat
    asker: Seat
    card: Card
    on: Place
    covered: Card


@dataclass(frozen=True, slots=True)
class Jammed(Event):
    kind = "jammed"


@dataclass(frozen=True, slots=True)
class ReservePulled(Event):
    kind = "reserve_pulled"
    seat: Seat
    card: Card
    base: int


@dataclass(frozen=True, slots=True)
class RoundEnded(Event):
    kind = "round_ended"
    ends_round = True
    round: int
    score: RoundScore


@dataclass(frozen=True, slots=True)
class MatchEnded(Event):
    kind = "match_ended"
    scores: tuple[int, ...]
    winners: tuple[Seat, ...]
