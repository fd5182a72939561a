"""The rooms that their hosts offer to strangers: matches to watch, and lobbies to join."""

import time
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from app import clock
from app.errors import NotFound
from app.features.watching.queries import lobbies_over_days
from app.rooms.actions.over_days import seconds_a_turn
from app.rooms.live import LiveRoom
from app.rooms.registry import RoomRegistry
from app.store.values import Member

MOST_LISTED = 40  # of each kind
OFFER_DAYS = 1  # for which a lobby over days stays on offer after it last changed


class Listings(NamedTuple):
    matches: list[LiveRoom]  # the best first
    lobbies: list[LiveRoom]


async def listings(rooms: RoomRegistry) -> Listings:
    """Whoever is in a room keeps it in a server's memory. Only an offer over days stands without them."""
    if not rooms.settings.public_listing:
        return Listings([], [])
    since = time.time() - seconds_a_turn(OFFER_DAYS, rooms.settings)
    standing = await rooms.store.read(lobbies_over_days, since, 2 * MOST_LISTED)
    for room_id in (*standing, *(await rooms.servers.listed_rooms_in_use())[: 2 * MOST_LISTED]):
        if not rooms.in_memory(room_id):
            with suppress(NotFound):
                await rooms.open(room_id)
    matches = sorted(filter(is_on_air, rooms), key=_appeal, reverse=True)
    lobbies = [live for live in rooms if has_open_seat(live) and (live.id in standing or _is_hosted(live))]
    return Listings(_fair_share(matches), _fair_share(lobbies))


def _fair_share(rooms: list[LiveRoom]) -> list[LiveRoom]:
    """In their order. When not all fit, the addresses that they are used from take turns."""
    seen, turns = Counter[str](), {}
    for live in rooms:
        turns[live.id] = seen[live.address]
        seen[live.address] += 1
    chosen = set(sorted(turns, key=turns.__getitem__)[:MOST_LISTED])
    return [live for live in rooms if live.id in chosen]


def is_on_air(live: LiveRoom) -> bool:
    if live.closed or not (live.settings.public_listing and live.state.room.listed and live.state.playing):
        return False
    if live.state.roster.people:
        return _has_a_player(live)
    return live.presence.watchers > 0 or _has_its_host(live)


def has_open_seat(live: LiveRoom) -> bool:
    room = live.state.room
    is_offered = (
        live.settings.public_listing and not live.closed and room.wants_players and room.status == "lobby"
    )
    return is_offered and len(live.state.roster.seats) < live.state.sizes[-1]


def _is_hosted(live: LiveRoom) -> bool:
    return _has_its_host(live) or live.presence.acting_host is not None


def _has_a_player(live: LiveRoom) -> bool:
    return any(_is_there(live, person) for person in live.state.roster.people)


def _has_its_host(live: LiveRoom) -> bool:
    return live.state.roster.host is not None and _is_there(live, live.state.roster.host)


def _is_there(live: LiveRoom, member: Member) -> bool:
    return live.audience.last_present(member.player) + live.settings.away_after > clock.now()


def _appeal(live: LiveRoom) -> tuple[bool, int, bool]:
    """People before bots, then the larger audience, then a duel."""
    return bool(live.state.roster.people), live.presence.watchers, len(live.state.roster.seats) == 2
