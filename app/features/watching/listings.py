"""The rooms that their hosts offer to strangers: matches to watch, and lobbies to join."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from app import clock
from app.errors import NotFound
from app.rooms.live import LiveRoom
from app.rooms.registry import RoomRegistry

MOST_LISTED = 40  # of each kind


class Listings(NamedTuple):
    matches: list[LiveRoom]  # the best first
    lobbies: list[LiveRoom]


async def listings(rooms: RoomRegistry) -> Listings:
    """Whoever is in a room keeps it in a server's memory, so no other room needs a look."""
    for room_id in (await rooms.servers.listed_rooms_in_use())[: 2 * MOST_LISTED]:
        if not rooms.in_memory(room_id):
            with suppress(NotFound):
                await rooms.open(room_id)
    matches = sorted(filter(is_on_air, rooms), key=_appeal, reverse=True)
    return Listings(_fair_share(matches), _fair_share(list(filter(is_open_to_all, rooms))))


def _fair_share(rooms: list[LiveRoom]) -> list[LiveRoom]:
    """In their order. When not all fit, the addresses that they are used from take turns."""
    seen, turns = Counter[str](), {}
    for live in rooms:
        turns[live.id] = seen[live.address]
        seen[live.address] += 1
    chosen = set(sorted(turns, key=turns.__getitem__)[:MOST_LISTED])
    return [live for live in rooms if live.id in chosen]


def is_on_air(live: LiveRoom) -> bool:
    if live.closed or not (live.state.room.listed and live.state.playing):
        return False
    if live.state.roster.people:
        return _has_a_player(live)
    return live.presence.watchers > 0 or _has_its_host(live)


def is_open_to_all(live: LiveRoom) -> bool:
    room = live.state.room
    if live.closed or not (room.wants_players and room.status == "lobby"):
        return False
    has_a_seat = len(live.state.roster.seats) < live.state.sizes[-1]
    return has_a_seat and (_has_its_host(live) or live.presence.acting_host is not None)


def _has_a_player(live: LiveRoom) -> bool:
    return any(person.id not in live.presence.away for person in live.state.roster.people)


def _has_its_host(live: LiveRoom) -> bool:
    host = live.state.roster.host
    return (
        host is not None and live.audience.last_present(host.player) + live.settings.away_after > clock.now()
    )


def _appeal(live: LiveRoom) -> tuple[bool, int, bool]:
    """People before bots, then the larger audience, then a duel."""
    return bool(live.state.roster.people), live.presence.watchers, len(live.state.roster.seats) == 2
