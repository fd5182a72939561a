"""Letting a request or a socket in: in its turn, within its address's limits or else within its seat's."""

import re
from contextlib import suppress

from starlette.requests import HTTPConnection

from app.errors import Busy, TooMany, Unidentified
from app.rooms.keys import Caller, token_hash
from app.server.http_protocol import HAS_GONE
from app.store.loading import holds_a_place
from app.web.http.tokens import bearer_token, cookie_token
from app.web.http.limits import address_of
from app.web.site import site_of

_ROOM_IN_PATH = re.compile(r"/(?:r|api/rooms)/(\w+)")


async def admit(connection: HTTPConnection) -> None:
    """Raises `TooMany` or `Busy`."""
    limits, address = site_of(connection).limits, address_of(connection)
    if limits.must_take_turns(address):
        # Players have a lane of their own, so that they do not wait behind a neighbour's flood.
        await limits.pacer.wait((address, _is_at_own_table(connection)))
        require_still_there(connection)
    if connection.scope["type"] == "http":  # sockets have a queue of their own
        await limits.wait_out_crowd(address)
    try:
        limits.requests.count(address)
    except TooMany:
        if not (_is_at_own_table(connection) or await has_place(connection)):
            raise
        limits.seat_requests.count(_caller(connection))


def require_still_there(connection: HTTPConnection) -> None:
    """No work is done for a client that hung up while it waited."""
    has_gone = connection.scope.get("state", {}).get(HAS_GONE)
    if has_gone and has_gone():
        raise Busy


async def has_place(connection: HTTPConnection, room_id: str | None = None) -> bool:
    """Whether the caller is a player or the host: of this room, or with None of any."""
    caller = _caller(connection)
    return caller is not None and await site_of(connection).store.read(holds_a_place, caller, room_id)


def _is_at_own_table(connection: HTTPConnection) -> bool:
    """As far as the rooms in memory tell."""
    named = _ROOM_IN_PATH.search(connection.scope["path"])
    live = site_of(connection).rooms.in_memory(named[1]) if named else None
    return live is not None and live.state.roster.has_place(_caller(connection))


def _caller(connection: HTTPConnection) -> Caller:
    with suppress(Unidentified):
        if token := bearer_token(connection) or cookie_token(connection):
            return token_hash(token)
    return None
