"""A player's rooms in play, and their tournaments."""

import math
import time
from collections.abc import Sequence
from typing import NamedTuple

from app.errors import report_fault
from app.rooms.state import RoomState
from app.store.devices import player_of
from app.store.loading import rooms_in_play
from app.features.tournaments.queries import Listed, tournaments_of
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


class OwnRooms(NamedTuple):
    rooms: list[OwnRoom]
    more_from: int | None
    tournaments: list[tuple[Listed, AnyGame]]


async def own_rooms(
    site: Site, caller: str, skipped: int, most: int, tournaments_for: float = math.inf
) -> OwnRooms:
    """The latest to change, and of those, the ones that wait for the player first."""
    tokens, found = (await site.store.read(player_of, caller)).tokens, []
    room_ids = await site.store.read(rooms_in_play, tokens, skipped, most + 1)
    for room_id in room_ids[:most]:
        try:
            found.append(_own_room((await site.rooms.open(room_id)).state, tokens))
        except Exception as fault:
            # One room that will not open must not take the page with it.
            if not isinstance(fault, Refusal):
                report_fault(f"Room {room_id}", fault)
    found.sort(key=lambda room: not room.your_turn)
    listed = await site.store.read(tournaments_of, tokens, max(0, time.time() - tournaments_for), most)
    tournaments = [(each, site.game_at(each.game)) for each in listed]
    return OwnRooms(found, skipped + most if len(room_ids) > most else None, tournaments)


def _own_room(room_state: RoomState, tokens: Sequence[str]) -> OwnRoom:
    roster, match = room_state.roster, room_state.playing
    awaited = room_state.game.awaited(match.state) if match else ()
    your_turn = any(roster.seat_of(token) in awaited for token in tokens)
    if your_turn:
        state = _("Your turn")
    elif awaited:
        state = _("%(name)s’s turn", name=roster.names[awaited[0]])
    else:
        state = _("In the lobby")
    return OwnRoom(room_state.room.id, room_state.game, roster.names, state, your_turn)
