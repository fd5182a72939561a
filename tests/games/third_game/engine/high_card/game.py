from dataclasses import dataclass
from typing import NamedTuple

from engine.cards import DECK, VALUE, shuffled
from engine.entries import Chance, Fields, Move
from engine.events import Event
from engine.game import Result, leaders
from engine.options import OptionSet, Preset, switch
from engine.refusals import IllegalMove

HAND_SIZE = 3


@dataclass(frozen=True)
class Options:
    low_wins: bool = switch("Low wins", "The lower rank wins instead.")


@dataclass(frozen=True)
class Deal(Chance):
    cards: tuple

    def to_json(self):
        return {"move": "deal", "cards": list(self.cards)}


@dataclass(frozen=True)
class Lay(Move):
    card: str

    def to_json(self):
        return {"seat": self.seat, "move": "lay", "card": self.card}


@dataclass(frozen=True)
class Laid(Event):
    kind = "laid"
    seat: int
    card: str


class State(NamedTuple):
    options: Options
    hands: tuple = ()
    laid: tuple = ()


class View(NamedTuple):
    options: Options
    hand: tuple
    laid: tuple


def worth(card, options):
    return 16 - VALUE[card] if options.low_wins else VALUE[card]


class HighCard:
    id = "high-card"
    title = "High Card"
    players = range(2, 3)
    options = OptionSet(Options)
    presets = (Preset("plain", "Plain", "The higher card wins.", {}),)

    def start(self, options, players):
        return State(options)

    def read_entry(self, entry):
        fields = Fields(entry)
        if fields["move"] == "deal":
            return Deal(fields.cards("cards"))
        return Lay(fields.seat(), fields.card("card"))

    def chance(self, state, rng):
        return None if state.hands else Deal(shuffled(DECK, rng)[: 2 * HAND_SIZE])

    def awaited(self, state):
        return (len(state.laid),) if state.hands and len(state.laid) < 2 else ()

    def invited(self, state):
        return ()

    def legal_moves(self, state, seat):
        return [Lay(seat, card) for card in state.hands[seat]] if seat in self.awaited(state) else []

    def apply(self, state, entry):
        if isinstance(entry, Deal):
            return state._replace(hands=(entry.cards[:HAND_SIZE], entry.cards[HAND_SIZE:])), []
        if entry not in self.legal_moves(state, entry.seat):
            raise IllegalMove("not_now", "That card cannot be laid now.")
        return state._replace(laid=(*state.laid, entry.card)), [Laid(entry.seat, entry.card)]

    def view(self, state, seat):
        return View(state.options, () if seat is None else state.hands[seat], state.laid)

    open_view = view

    def result(self, state):
        if len(state.laid) < 2:
            return Result(False, (0, 0), ())
        scores = tuple(worth(card, state.options) for card in state.laid)
        return Result(True, scores, leaders(scores))

    def turn(self, state):
        return len(state.laid)
