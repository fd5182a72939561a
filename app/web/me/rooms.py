"""A player's rooms in play."""

from typing import NamedTuple

from app.errors import report_fault
from app.players.callers import Caller
from app.rooms.state import RoomState
from app.store.loading import rooms_in_play, rooms_waiting_for
from app.web.language.words import _
from app.web.site import Site
from engine.game import AnyGame
from engine.refusals import Refusal


class OwnRoom(NamedTuple):
    id: str
    game: AnyGame
    players: tuple[str, ...]
    state: str
    your_turn: bool
    deadline: float | None


class OwnRooms(NamedTuple):
    rooms: list[OwnRoom]
    more_from: int | None


async def waiting_for(site: Site, caller: Caller | None) -> list[str]:
    """The ids of the rooms over days in which the caller must move, the most pressing first."""
    return await site.store.read(rooms_waiting_for, caller.ids) if caller and caller.is_known else []


async def own_rooms(site: Site, caller: Caller | None, skipped: int, most: int) -> OwnRooms:
    """The latest to change, and of those, the ones that wait for the player first."""
    if caller is None or not caller.is_known:
        return OwnRooms([], None)
    room_ids = await site.store.read(rooms_in_play, caller.ids, caller.lent_rooms, skipped, most + 1)
    found = []
    for room_id in room_ids[:most]:
        try:
            state = (await site.rooms.open(room_id)).state
            found += [] if state.room.policy.script else [_own_room(state, caller)]
        except Exception as fault:
            # One room that will not open must not take the page with it.
            if not isinstance(fault, Refusal):
                report_fault(f"Room {room_id}", fault)
    found.sort(key=lambda room: not room.your_turn)
    return OwnRooms(found, skipped + most if len(room_ids) > most else None)


def _own_room(room_state: RoomState, caller: Caller) -> OwnRoom:
    roster, match = room_state.roster, room_state.playing
    awaited = room_state.game.awaited(match.state) if match else ()
    your_turn = roster.seat_of(room_state.visitor(caller)) in awaited
    if your_turn:
        state = _("Your turn")
    elif awaited:
        state = _("%(name)s’s turn", name=roster.names[awaited[0]])
    elif roster.host and roster.host.player in caller.ids and len(roster.seats) in room_state.sizes:
        state = _("Ready to start")
    else:
        state = _("In the lobby")
    return OwnRoom(
        room_state.room.id, room_state.game, roster.names, state, your_turn, room_state.room.deadline
    )
