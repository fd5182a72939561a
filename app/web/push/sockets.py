"""The life of a socket, whatever it speaks: being let in, listening, and being closed."""

import asyncio
import itertools
import re
from contextlib import nullcontext, suppress
from functools import partial
from typing import Protocol

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.websockets import WebSocket, WebSocketState

from app.errors import Busy, TooLarge, TooMany
from app.players.callers import Caller
from app.rooms.audience import Viewer
from app.store.values import scope_of_room
from app.web.http.admission import admit, require_still_there
from app.web.http.bodies import read_json
from app.web.http.door import caller_so_far
from app.web.http.limits import address_of
from app.web.http.refusals import as_refusal, count_refusal, error_json, status_of
from app.web.http.visits import Visit, visit_room
from app.web.push.sender import GONE, Sender, Source
from app.web.site import site_of
from engine.entries import Json
from engine.refusals import Malformed, Refusal

# A client gives up after 4000 plus an HTTP status, and comes back after this.
TRY_AGAIN = 1013
SIGNED_OUT = 4401

_numbers = itertools.count()
_MESSAGE_NUMBER = re.compile(r'"n": ?([0-9]{1,15})[,}]')


class Channel(Source, Protocol):
    is_page: bool

    def __init__(self, connection: HTTPConnection, visit: Visit) -> None: ...

    async def receive(self, message: Json) -> str | None:
        """Act on a message, and give any answer that is for this socket alone. Raises `Refusal`."""

    @staticmethod
    def error(refusal: Refusal, asked: Json) -> str:
        """The answer to a message that was refused, given as much of it as could be read."""


async def serve_socket(socket: WebSocket, room_id: str, kind: type[Channel]) -> None:
    """It is accepted only when its first push can follow, since a page gives an open socket less time."""
    limits, address = site_of(socket).limits, address_of(socket)
    with suppress(*GONE):
        try:
            here = await _visit_in_turn(socket, room_id)
            with limits.socket(address, here.live, here.visitor):
                await socket.accept()
                await here.live.welcome(here.visitor)
                await _Connection(socket, here, kind(socket, here)).run()
        except Busy as busy:
            count_refusal(socket, busy)
            retry = {"Retry-After": str(busy.retry_after)}
            await socket.send_denial_response(JSONResponse(error_json(busy), status_of(busy), retry))
        except Exception as fault:
            if socket.application_state is WebSocketState.CONNECTING:
                await socket.accept()  # only an open socket can be closed with a code
            await _close(socket, kind, fault)


async def _visit_in_turn(socket: WebSocket, room_id: str) -> Visit:
    await admit(socket)
    async with site_of(socket).limits.openings.turn(address_of(socket)):
        require_still_there(socket)
        here = await visit_room(socket, room_id)
        await asyncio.sleep(0)  # even a room in memory takes a turn of the loop, so that few open in each
    require_still_there(socket)
    return here


async def _close(socket: WebSocket, kind: type[Channel], fault: Exception) -> None:
    refusal = as_refusal(fault, socket)
    count_refusal(socket, refusal)
    status = status_of(refusal)
    with suppress(*GONE):
        if isinstance(refusal, TooMany):
            await socket.send_text(kind.error(refusal, {}))
        await socket.close(4000 + status if status < 500 else TRY_AGAIN, refusal.code)


def _number_alone(text: str | None) -> Json:
    """A message that is refused unread, as too large or one too many, is still answered by its number."""
    found = _MESSAGE_NUMBER.search(text or "")
    return {"n": int(found[1])} if found else {}


class _Connection:
    def __init__(self, socket: WebSocket, here: Visit, channel: Channel) -> None:
        self._socket, self._channel = socket, channel
        self._live, self._settings = here.live, here.live.settings
        self._sender = Sender(socket, here, channel, partial(_close, socket, type(channel)))
        self._viewer = Viewer(here.visitor, channel.is_page, self._sender.notify)
        self._closing: asyncio.Task[None] | None = None

    async def run(self) -> None:
        caller, players = caller_so_far(self._socket), site_of(self._socket).players
        self._live.join(self._viewer)
        try:
            with (
                players.watching(caller, partial(self._on_new_identity, caller)) if caller else nullcontext()
            ):
                # A task of its own does not resume through all the middleware with every message.
                await asyncio.create_task(self._listen())
        finally:
            self._live.leave(self._viewer)
            self._sender.stop()

    def _on_new_identity(self, before: Caller, now: Caller) -> None:
        """A socket is one visitor for life. If its device has become another, it has to come in again."""
        visitor, room = self._viewer.visitor, self._live.state.room
        was_signed_out = now.signed_out_at != before.signed_out_at
        has_lost_place = was_signed_out or visitor not in now.ids_at(scope_of_room(room.id), room.part_of)
        if self._closing is None and (has_lost_place or self._live.state.visitor(now) != visitor):
            self._sender.stop()
            code, reason = (SIGNED_OUT, "unknown_token") if has_lost_place else (TRY_AGAIN, "linked")
            self._closing = asyncio.create_task(self._close(code, reason))

    async def _close(self, code: int, reason: str) -> None:
        with suppress(*GONE):
            await self._socket.close(code, reason)

    async def _listen(self) -> None:
        limits, number = site_of(self._socket).limits, next(_numbers)
        lane = (address_of(self._socket), "messages", self._live.state.roster.has_place(self._viewer.visitor))
        while (frame := await self._socket.receive())["type"] == "websocket.receive" and not self._closing:
            text, message, pause = frame.get("text"), None, 0
            try:
                limits.messages.count(number)
                if limits.must_take_turns(lane):
                    await limits.pacer.wait(lane)
                answer = await self._channel.receive(message := self._read(text))
            except Exception as fault:
                refusal = as_refusal(fault, self._socket)
                count_refusal(self._socket, refusal)
                answer = self._channel.error(refusal, _number_alone(text) if message is None else message)
                pause = 1 if refusal.code == "too_many_messages" else 0
            if answer is not None:
                if answer:
                    self._sender.push_now()
                    await self._sender.send(answer)
                # It may not have waited for anything, and a flood of such messages must not hold the loop.
                await asyncio.sleep(pause)

    def _read(self, text: str | None) -> Json:
        if text is None:
            raise Malformed("binary_frame", "Send JSON in a text frame, not a binary one.")
        if len(text.encode()) > (most := self._settings.max_message_bytes):
            raise TooLarge(
                "message_too_large", "That message is too large: the limit is %(most)s bytes.", most=most
            )
        return read_json(text, self._settings)
