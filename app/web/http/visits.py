"""Finding the room that a request or a socket asks for, and who the caller is in it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated, NamedTuple

from fastapi import Depends
from starlette.requests import HTTPConnection

from app.errors import NotAllowed, NotFound, TooMany
from app.rooms.actions import departures
from app.rooms.keys import room_id_in
from app.rooms.live import LiveRoom
from app.rooms.roster import Visitor
from app.store.policy import Secret
from app.web.http.admission import is_a_player
from app.web.http.door import caller_of
from app.web.http.limits import address_of
from app.web.http.tokens import bearer_token
from app.web.room.publishing import Author
from app.web.site import site_of


class Visit(NamedTuple):
    live: LiveRoom
    visitor: Visitor


@asynccontextmanager
async def counting_misses(connection: HTTPConnection, room_id: str | None = None) -> AsyncIterator[None]:
    """So that nobody finds anything by trying codes. A player is never kept from what is their own."""
    misses, address = site_of(connection).limits.misses, address_of(connection)
    try:
        misses.require_room(address)
    except TooMany:
        if not await is_a_player(connection, room_id):
            raise
    try:
        yield
    except NotFound:
        misses.count(address)
        raise


async def open_room(connection: HTTPConnection, room_id: str) -> LiveRoom:
    async with counting_misses(connection, room_id_in(room_id) or ""):
        return await site_of(connection).rooms.open(room_id, address_of(connection))


async def visit_room(connection: HTTPConnection, room_id: str) -> Visit:
    live, caller = await open_room(connection, room_id), await caller_of(connection)
    if caller and len(live.state.roster.members_among(caller.ids)) > 1:
        await live.do(departures.become_one, caller.ids)
    visitor = live.state.visitor(caller) if caller else None
    require_not_removed(live, visitor)
    has_place = live.state.roster.has_place(visitor)
    if not has_place:
        await require_no_spoiler(connection, live.state.room.policy.secret, live.id)
    if has_place or not live.address:
        live.address = address_of(connection)
    if bearer_token(connection) and connection.scope["type"] == "http":
        live.count_present(visitor, live.settings.request_presence)
        await live.welcome(visitor)
    return Visit(live, visitor)


OpenRoom = Annotated[LiveRoom, Depends(open_room)]
RoomVisit = Annotated[Visit, Depends(visit_room)]


def as_author(connection: HTTPConnection, visitor: Visitor) -> Author:
    return Author(site_of(connection).warden, address_of(connection), visitor)


async def require_no_spoiler(connection: HTTPConnection, secret: Secret | None, room_id: str | None) -> None:
    """A secret whose keeper is no longer on the site has nothing left to spoil."""
    keeper = site_of(connection).features.get(secret.keeper) if secret else None
    if secret and keeper and keeper.guard_secret:
        await keeper.guard_secret(connection, secret.key, room_id)


def require_not_removed(live: LiveRoom, visitor: Visitor) -> None:
    member = live.state.roster.by_player.get(visitor)
    if member and member.removed:
        raise NotAllowed("removed", "The host has removed you from this room.")
