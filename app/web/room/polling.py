"""A room's page where websockets are blocked: it opens a polled socket, polls it, and posts to it."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Hashable
from functools import partial
from typing import Annotated, NamedTuple, Self

from fastapi import APIRouter, Request, Response
from starlette.responses import JSONResponse

from app.web.feature import provided
from app.web.http.admission import ending_with_the_server
from app.web.http.bodies import read_body
from app.web.http.limits import address_of
from app.web.http.tokens import token_sent
from app.web.push.polled_socket import News, PolledSocket
from app.web.push.sockets import TRY_AGAIN, serve_socket
from app.web.room.socket import PageChannel
from app.web.site import Site

router = APIRouter(prefix="/r/{room_id}/polls", include_in_schema=False)

# A browser has six connections to a site for all its tabs. Any further tab is answered at once.
HELD_FOR_A_BROWSER = 2
_GONE: News = {"messages": [], "closed": TRY_AGAIN}


class _Opened(NamedTuple):
    socket: PolledSocket
    token: str | None


class PolledSockets:
    def __init__(self, site: Site) -> None:
        self._settings = site.settings
        self._open: dict[str, _Opened] = {}
        self._held: Counter[Hashable] = Counter()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for opened in self._open.values():
            opened.socket.serving.cancel()

    def open(self, request: Request, room_id: str) -> tuple[str, PolledSocket]:
        serve, linger = partial(serve_socket, room_id=room_id, kind=PageChannel), self._settings.poll_linger
        key, socket = secrets.token_urlsafe(16), PolledSocket(request, serve, linger)
        self._open[key] = _Opened(socket, token_sent(request))
        # A page that missed why it was closed opens another, and is told then.
        socket.serving.add_done_callback(lambda _: self._open.pop(key))
        return key, socket

    def find(self, request: Request, key: str) -> PolledSocket | None:
        opened = self._open.get(key)
        return opened.socket if opened and opened.token == token_sent(request) else None

    async def poll(self, request: Request, socket: PolledSocket, may_hold: bool) -> tuple[News, bool]:
        """And whether it was held."""
        browser = token_sent(request) or (address_of(request), request.headers.get("user-agent"))
        is_held = may_hold and self._held[browser] < HELD_FOR_A_BROWSER
        self._held[browser] += is_held
        try:
            with ending_with_the_server(request, socket.close):
                return await socket.poll(self._settings.ping_every * is_held), is_held
        finally:
            self._held[browser] -= is_held
            if not self._held[browser]:
                del self._held[browser]


Sockets = Annotated[PolledSockets, provided(PolledSockets)]


@router.post("")
async def open_socket(request: Request, room_id: str, sockets: Sockets) -> Response:
    """It is answered with the first push."""
    key, socket = sockets.open(request, room_id)
    with ending_with_the_server(request, socket.close):
        return JSONResponse({"key": key, **await socket.poll(seconds=30)})


@router.post("/{key}/next")
async def poll(request: Request, key: str, sockets: Sockets, had: int, hold: bool = True) -> Response:
    """A push is only what has changed, so a page that `had` fewer than were sent must start again."""
    if (socket := sockets.find(request, key)) is None:
        return JSONResponse(_GONE)
    if had != socket.delivered or socket.is_polled:
        socket.close()
        return JSONResponse(_GONE)
    watching = asyncio.create_task(_close_on_hang_up(request, socket))
    try:
        news, was_held = await sockets.poll(request, socket, hold)
    finally:
        watching.cancel()
    return JSONResponse({**news, "was_held": was_held})


async def _close_on_hang_up(request: Request, socket: PolledSocket) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    socket.close()


@router.post("/{key}")
async def post(request: Request, key: str, sockets: Sockets) -> Response:
    """The answer to the message comes by a poll."""
    text = (await read_body(request)).decode(errors="replace")
    if socket := sockets.find(request, key):
        socket.post(text)
    return Response(status_code=204)


@router.delete("/{key}")
async def close(request: Request, key: str, sockets: Sockets) -> Response:
    if socket := sockets.find(request, key):
        socket.close()
    return Response(status_code=204)
