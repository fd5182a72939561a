"""Letting a request or a socket in: in its turn, within its address's limits or else within its seat's."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from starlette.requests import HTTPConnection

from app.errors import Busy, TooMany, Unidentified
from app.players.callers import newcomer
from app.players.tokens import DeviceId, device_of
from app.server.http_protocol import HAS_GONE, ON_SHUTDOWN
from app.server.right_of_way import right_of_way
from app.store.loading import holds_a_place
from app.web.http.door import caller_of
from app.web.http.gate import require_pass
from app.web.http.limits import address_of
from app.web.http.tokens import token_sent
from app.web.site import site_of

_ROOM_IN_PATH = re.compile(r"/(?:r|api/rooms)/(\w+)")


async def admit(connection: HTTPConnection) -> None:
    """Raises `TooMany`, `Busy`, or for want of the passcode `Unidentified`."""
    limits, address = site_of(connection).limits, address_of(connection)
    if right_of_way().is_held and not _is_at_own_table(connection):
        await right_of_way().give_way()
    if limits.must_take_turns(address):
        # Players have a lane of their own, so that they do not wait behind a neighbour's flood.
        await limits.pacer.wait((address, _is_at_own_table(connection)))
        require_still_there(connection)
    if connection.scope["type"] == "http":  # sockets have a queue of their own
        await limits.wait_out_crowd(address)
    try:
        limits.requests.count(address)
    except TooMany:
        if not (_is_at_own_table(connection) or await is_a_player(connection)):
            raise
        limits.seat_requests.count(_device(connection))
    await require_pass(connection)


def require_still_there(connection: HTTPConnection) -> None:
    """No work is done for a client that hung up while it waited."""
    has_gone = connection.scope.get("state", {}).get(HAS_GONE)
    if has_gone and has_gone():
        raise Busy


@contextmanager
def ending_with_the_server(connection: HTTPConnection, end: Callable[[], None]) -> Iterator[None]:
    """For an answer that would otherwise keep a stopping server waiting."""
    listeners = connection.scope.get("state", {}).get(ON_SHUTDOWN, [])
    listeners.append(end)
    try:
        yield
    finally:
        listeners.remove(end)


async def is_a_player(connection: HTTPConnection, room_id: str | None = None) -> bool:
    """Whether the caller sits in this room or hosts it; or with None, has ever done anything here."""
    caller = None
    with suppress(Unidentified):
        caller = await caller_of(connection)
    if caller is None or room_id is None:
        return caller is not None and caller.is_known
    return room_id in caller.lent_rooms or await site_of(connection).store.read(
        holds_a_place, caller.ids, room_id
    )


def _is_at_own_table(connection: HTTPConnection) -> bool:
    """As far as what is in memory tells."""
    site, named = site_of(connection), _ROOM_IN_PATH.search(connection.scope["path"])
    live, device = site.rooms.in_memory(named[1]) if named else None, _device(connection)
    if live is None or device is None:
        return False
    return live.state.roster.has_place(live.state.visitor(site.players.recently(device) or newcomer(device)))


def _device(connection: HTTPConnection) -> DeviceId | None:
    with suppress(Unidentified):
        if token := token_sent(connection):
            return device_of(token)
    return None
