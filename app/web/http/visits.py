"""Finding the room that a request or a socket asks for, and who is calling."""

from typing import Annotated, NamedTuple

from fastapi import Depends
from starlette.requests import HTTPConnection

from app.errors import NotAllowed, NotFound, TooMany, Unidentified
from app.rooms.keys import Caller, room_id_in, token_hash
from app.rooms.live import LiveRoom
from app.store.loading import is_granted_anywhere
from app.web.http.admission import has_place
from app.web.http.identity import bearer_token, cookie_token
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
    require_not_removed(live, caller)
    if not live.address or live.state.roster.has_place(caller):
        live.address = address_of(connection)
    if bearer and connection.scope["type"] == "http":
        live.count_present(caller, live.settings.request_presence)
        await live.end_stand_in(caller)
    return Visit(live, caller)


def require_not_removed(live: LiveRoom, caller: Caller) -> None:
    member = live.state.roster.by_token.get(caller)
    if member and member.removed:
        raise NotAllowed("removed", "The host has removed you from this room.")


async def known_bearer(connection: HTTPConnection, live: LiveRoom | None = None) -> str | None:
    """The token in the Authorization header. One that another room gave out is a spectator's here."""
    token = bearer_token(connection)
    if token is None or (live and token_hash(token) in live.state.roster.by_token):
        return token
    if not await site_of(connection).store.read(is_granted_anywhere, token_hash(token)):
        raise Unidentified("unknown_token", "This server does not know that token.")
    return token
