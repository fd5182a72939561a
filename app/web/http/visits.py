"""Finding the room that a request or a socket asks for, and who is calling."""

from typing import Annotated, NamedTuple

from fastapi import Depends
from starlette.requests import HTTPConnection

from app.errors import NotAllowed, NotFound, TooMany, Unidentified
from app.rooms import daily
from app.rooms.actions import devices
from app.rooms.keys import Caller, room_id_in, token_hash
from app.rooms.live import LiveRoom
from app.features.daily.queries import has_seen
from app.store.devices import is_known, members_elsewhere, player_of
from app.store.values import MatchHeading
from app.web.http.admission import has_place
from app.web.http.tokens import bearer_token, cookie_token
from app.web.http.limits import address_of
from app.web.site import site_of


class Visit(NamedTuple):
    live: LiveRoom
    caller: Caller


async def open_room(connection: HTTPConnection, room_id: str) -> LiveRoom:
    """Misses are counted, so that nobody finds a room by trying codes. A player's own room always opens."""
    site, address = site_of(connection), address_of(connection)
    try:
        site.limits.misses.require_room(address)
    except TooMany:
        if not await has_place(connection, room_id_in(room_id) or ""):
            raise
    try:
        return await site.rooms.open(room_id, address)
    except NotFound:
        site.limits.misses.count(address)
        raise


async def api_visit(connection: HTTPConnection, room_id: str) -> Visit:
    """The API goes by the Authorization header alone."""
    return await _visit(connection, room_id, cookie=None)


async def page_visit(connection: HTTPConnection, room_id: str) -> Visit:
    return await _visit(connection, room_id, cookie_token(connection))


OpenRoom = Annotated[LiveRoom, Depends(open_room)]
ApiVisit = Annotated[Visit, Depends(api_visit)]
PageVisit = Annotated[Visit, Depends(page_visit)]


async def _visit(connection: HTTPConnection, room_id: str, cookie: str | None) -> Visit:
    live = await open_room(connection, room_id)
    bearer = await known_bearer(connection, live)
    token = bearer or cookie
    caller = token_hash(token) if token else None
    if caller:
        await take_own_place(connection, live, caller)
    require_not_removed(live, caller)
    if live.state.room.purpose == "daily" and not live.state.roster.has_place(caller):
        await require_no_spoiler(connection, live.state.room.matches[0], caller)
    if not live.address or live.state.roster.has_place(caller):
        live.address = address_of(connection)
    if bearer and connection.scope["type"] == "http":
        live.count_present(caller, live.settings.request_presence)
        await live.end_stand_in(caller)
    return Visit(live, caller)


async def take_own_place(connection: HTTPConnection, live: LiveRoom, caller: str) -> None:
    """A seat, or a ban, that the player has on another device is this one's too."""
    if live.state.roster.has_place(caller):
        return
    for member_id in await site_of(connection).store.read(members_elsewhere, caller, live.id):
        member = live.state.roster.by_id.get(member_id)
        if member and (member.seat is not None or member.host or caller not in live.state.roster.by_player):
            await live.do(devices.join_as, caller, member_id)


async def require_no_spoiler(connection: HTTPConnection, match: MatchHeading, caller: Caller) -> None:
    """Until its day is over, a daily deal is shown only to those who have played it."""
    if match.purpose != "daily" or not match.occasion or match.occasion < daily.today():
        return
    if caller is None or not await site_of(connection).store.read(has_seen, caller, match):
        raise NotAllowed(
            "daily_unplayed", "This is today’s deal. Play it yourself first, or come back tomorrow."
        )


async def visitor_of(connection: HTTPConnection) -> Caller:
    """Who asks for a page that is no room's."""
    token = await known_bearer(connection) or cookie_token(connection)
    return token_hash(token) if token else None


async def tokens_of(connection: HTTPConnection, caller: Caller) -> list[str]:
    """Those of all the player's devices, this one's first."""
    linked = (await site_of(connection).store.read(player_of, caller)).tokens if caller else ()
    return sorted(linked, key=lambda token: token != caller)


def require_not_removed(live: LiveRoom, caller: Caller) -> None:
    member = live.state.roster.by_player.get(caller)
    if member and member.removed:
        raise NotAllowed("removed", "The host has removed you from this room.")


async def known_bearer(connection: HTTPConnection, live: LiveRoom | None = None) -> str | None:
    """The token in the Authorization header. One that another room gave out is a spectator's here."""
    token = bearer_token(connection)
    if token is None or (live and token_hash(token) in live.state.roster.by_player):
        return token
    if not await site_of(connection).store.read(is_known, token_hash(token)):
        raise Unidentified("unknown_token", "This server does not know that token.")
    return token
