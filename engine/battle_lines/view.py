"""What a seat may see of Battle Lines, built by listing it."""

from functools import cache
from typing import NamedTuple

from engine.battle_lines.moves import Slots
from engine.battle_lines.options import Options
from engine.battle_lines.state import SEATS, Ending, Fight, Phase, Posted, State, other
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
    return View(
        options=state.options,
        phase=state.phase,
        hand=state.hand,
        actor=state.actor if in_play else None,
        first=state.first if in_play else None,
        sides=tuple(
            [_side(state, seat, all_open or viewer == seat, viewer == other(seat)) for seat in SEATS]
        ),
        fight=state.fight,
        ending=state.ending,
    )


def _side(state: State, seat: Seat, as_owner: bool, as_rival: bool) -> SideView:
    side = state.sides[seat]
    return SideView(
        line=tuple([posted and _slot(posted, as_owner, as_rival) for posted in side.line]),
        deck_size=len(side.deck),
        pile_size=len(side.pile),
        ace_in_hole=side.ace_in_hole,
        arranged=side.arrangement is not None,
        arrangement=side.arrangement if as_owner else None,
        kings_seen=state.kings_seen[seat],
    )


@cache
def _slot(posted: Posted, as_owner: bool, as_rival: bool) -> SlotView:
    seen = posted.up or as_owner or (as_rival and posted.spied_on)
    return SlotView(posted.card if seen else None, posted.up, posted.spied_on, posted.has_spied)
