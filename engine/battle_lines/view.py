"""What a seat may see of Battle Lines, built by listing it."""

from functools import cache, partial
from typing import NamedTuple

from engine.battle_lines.moves import Slots
from engine.battle_lines.options import Options
from engine.battle_lines.state import Ending, Fight, Phase, Posted, State
from engine.cards import Card, Cards
from engine.entries import Seat


class SlotView(NamedTuple):
    card: Card | None  # None where it is hidden
    up: bool
    spied_on: bool
    has_spied: bool


class SideView(NamedTuple):
    line: tuple[SlotView | None, ...]  # by slot; None once its card has left
    deck_size: int
    pile_size: int
    ace_in_hole: bool
    arranged: bool  # has chosen, and waits for the other side
    arrangement: Slots | None  # that choice, for its owner only
    kings_seen: Cards


class View(NamedTuple):
    options: Options
    phase: Phase
    hand: int  # from 1
    actor: Seat | None  # who must attack or answer
    first: Seat | None  # who had this hand's first turn
    sides: tuple[SideView, ...]
    fight: Fight | None
    ending: Ending | None


def view(state: State, viewer: Seat | None, all_open: bool = False) -> View:
    in_play = state.phase in ("attacking", "answering")
    actor, first = (state.actor, state.first) if in_play else (None, None)
    sides = (
        _side(state, 0, as_owner=all_open or viewer == 0, as_rival=viewer == 1),
        _side(state, 1, as_owner=all_open or viewer == 1, as_rival=viewer == 0),
    )
    return View(state.options, state.phase, state.hand, actor, first, sides, state.fight, state.ending)


def _side(state: State, seat: Seat, as_owner: bool, as_rival: bool) -> SideView:
    side = state.sides[seat]
    line = tuple(map(_SLOT_VIEWS[as_owner][as_rival], side.line))
    arranged, arrangement = side.arrangement is not None, side.arrangement if as_owner else None
    return SideView(
        line, len(side.deck), len(side.pile), side.ace_in_hole, arranged, arrangement, state.kings_seen[seat]
    )


def _slot(as_owner: bool, as_rival: bool, posted: Posted | None) -> SlotView | None:
    if posted is None:
        return None
    seen = posted.up or as_owner or (as_rival and posted.spied_on)
    return SlotView(posted.card if seen else None, posted.up, posted.spied_on, posted.has_spied)


# By whether the viewer is the owner, and then the rival. Every view looks up eight slots.
_SLOT_VIEWS = [[cache(partial(_slot, owner, rival)) for rival in (False, True)] for owner in (False, True)]
