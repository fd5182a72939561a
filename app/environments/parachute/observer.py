"""What a seat of Parachute observes. Seats are counted from its own, to the left, and ranks from the ace."""

from array import array

from app.environments.fields import Counts, Field, Layout
from app.environments.parachute.actions import RUNG
from engine.catalog import GAMES
from engine.entries import Seat
from engine.events import Event
from engine.parachute.options import Options
from engine.parachute.ranks import LADDER
from engine.parachute.scoring import FULL_SCORE
from engine.parachute.view import View

_GAME = GAMES["parachute"]
_RANKS, _SEATS = len(LADDER), _GAME.players[-1]
_OF_A_RANK = 8  # in two decks

LAYOUT = Layout(
    [
        Field("hands", _SEATS * _RANKS, _OF_A_RANK),
        Field("heads", _RANKS, _OF_A_RANK),
        Field("laid", _RANKS, _OF_A_RANK),
        Field("seated", _SEATS),
        Field("active", _SEATS),
        Field("helped", _SEATS),
        Field("hand_sizes", _SEATS, 20),
        Field("scores", _SEATS, 1000),
        Field("given", _SEATS, 20),
        Field("received", _SEATS, 20),
        Field("held", 1, 50),
        Field("pile_size", 1, 100),
        Field("asked", 1),
        Field("jammed", 1),
        Field("idle", 1),
        Field("idle_before", 1, _SEATS),
        Field("turn_in_lap", 1, _SEATS),
        Field("ticks", 1, 50),
        Field("reserves", 1, 10),
        Field("base", 1, FULL_SCORE),
        Field("round", 1, 20),
    ],
    _GAME.options,
)
_AT = LAYOUT.starts


class ParachuteObserver:
    def __init__(self, options: Options, seat: Seat) -> None:
        self._seat, self._blank = seat, LAYOUT.blank(options)

    def follow(self, event: Event) -> None:
        """Every card that has been played is still on the table, so the view is enough."""

    def counts(self, view: View) -> Counts:
        seat, counts, turn, players = self._seat, self._blank[:], view.turn, len(view.seats)
        for step, each in enumerate(view.seats[seat:] + view.seats[:seat]):
            for card in each.hand or ():
                counts[_AT["hands"] + step * _RANKS + RUNG[card]] += 1
            counts[_AT["seated"] + step] = 1
            counts[_AT["hand_sizes"] + step] = each.hand_size
            counts[_AT["scores"] + step] = each.score
            counts[_AT["given"] + step] = each.given
            counts[_AT["received"] + step] = each.received
        for head in view.heads:
            counts[_AT["heads"] + RUNG[head.card]] += 1
        # Counting the letters of one string is several times as quick as going through a full table.
        laid = "".join([each.card for each in view.spread])
        counts[_AT["laid"] : _AT["laid"] + _RANKS] = array("f", map(laid.count, LADDER))
        counts[_AT["active"] + (turn.seat - seat) % players] = 1
        for helper in turn.helpers:
            counts[_AT["helped"] + (helper - seat) % players] = 1
        counts[_AT["held"]] = view.seats[seat].held or 0
        counts[_AT["pile_size"]] = view.pile_size
        counts[_AT["asked"]] = turn.asked
        counts[_AT["jammed"]] = view.jammed
        counts[_AT["idle"]] = turn.idle
        counts[_AT["idle_before"]] = turn.idle_before
        counts[_AT["turn_in_lap"]] = (turn.number - 1) % players
        counts[_AT["ticks"]] = view.ticks
        counts[_AT["reserves"]] = view.reserves
        counts[_AT["base"]] = view.base
        counts[_AT["round"]] = view.round
        return counts
