"""What a seat of Battle Lines observes. Wherever both sides are given, its own comes first."""

from array import array
from functools import cache

from app.environments.battle_lines.actions import SLOTS
from app.environments.battle_lines.whereabouts import OWN_LINE, Whereabouts
from app.environments.fields import Counts, Field, Layout
from engine.battle_lines.options import Options
from engine.battle_lines.state import SEATS
from engine.battle_lines.view import SideView, SlotView, View
from engine.cards import ACE, DECK, RANKS, SUITS, VALUE
from engine.catalog import GAMES
from engine.entries import Seat

_PHASES = ("arranging", "attacking", "answering", "finished")
_BOTH = len(SEATS)
_SLOT_SIZE = len(RANKS) + 5

LAYOUT = Layout(
    [
        # The first four are the places of `Whereabouts`, in its order.
        Field("unseen", len(RANKS), len(SUITS)),
        Field("decks", _BOTH * len(RANKS), len(SUITS)),
        Field("piles", _BOTH * len(RANKS), len(SUITS)),
        Field("at_stake", len(RANKS), len(SUITS)),
        Field("lines", _BOTH * len(SLOTS) * _SLOT_SIZE),
        Field("deck_sizes", _BOTH, len(DECK)),
        Field("pile_sizes", _BOTH, len(DECK)),
        Field("ace_in_hole", _BOTH),
        Field("arranged", _BOTH),
        Field("arrangement", len(SLOTS)),
        Field("phase", len(_PHASES)),
        Field("actor", _BOTH),
        Field("first", _BOTH),
        Field("attacker", _BOTH),
        Field("ace_played", 1),
        Field("hand", 1, 30),
        Field("hands_left", 1, 30),
    ],
    GAMES["battle-lines"].options,
)
_AT = LAYOUT.starts
_SLOT_STARTS = range(_AT["lines"], _AT["deck_sizes"], _SLOT_SIZE)
_SLOT_PLACES = [
    [slice(start, start + _SLOT_SIZE) for start in starts]
    for starts in (_SLOT_STARTS[: len(SLOTS)], _SLOT_STARTS[len(SLOTS) :])
]


class BattleLinesObserver(Whereabouts):
    """It adds the view to its count of the cards."""

    def __init__(self, options: Options, seat: Seat) -> None:
        super().__init__(options, seat)
        self._seat, self._blank = seat, LAYOUT.blank(options)

    def counts(self, view: View) -> Counts:
        seat, counts = self._seat, self._blank[:]
        counts[:OWN_LINE] = self.by_place[:OWN_LINE]
        for owner, side in enumerate(view.sides):
            _write_side(counts, side, int(owner != seat))
        counts[_AT["phase"] + _PHASES.index(view.phase)] = 1
        if view.actor is not None:
            counts[_AT["actor"] + (view.actor != seat)] = 1
            counts[_AT["first"] + (view.first != seat)] = 1
        if view.fight and view.phase == "answering":
            counts[_AT["attacker"] + (view.fight.attacker != seat)] = 1
            counts[_AT["ace_played"]] = view.fight.clashes[-1].kind == "ace"
        counts[_AT["hand"]] = view.hand
        if view.options.recycle != "off":
            counts[_AT["hands_left"]] = view.options.max_hands - view.hand
        return counts


def _write_side(counts: Counts, side: SideView, number: int) -> None:
    for place, slot in zip(_SLOT_PLACES[number], side.line, strict=False):
        if slot:
            counts[place] = _slot_counts(slot)
    counts[_AT["deck_sizes"] + number] = side.deck_size
    counts[_AT["pile_sizes"] + number] = side.pile_size
    if side.ace_in_hole:
        counts[_AT["ace_in_hole"] + number] = 1
    if side.arranged:
        counts[_AT["arranged"] + number] = 1
        for up in side.arrangement or ():  # the view has only the seat's own
            counts[_AT["arrangement"] + up] = 1


@cache
def _slot_counts(slot: SlotView) -> Counts:
    rank, value = (slot.card[0], VALUE[slot.card]) if slot.card else (None, 0)
    marks = [each == rank for each in RANKS]
    return array("f", [*marks, value / ACE, True, slot.up, slot.spied_on, slot.has_spied])
