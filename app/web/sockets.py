"""The life of a socket, whatever it speaks: one task that listens, and one that sends the latest state."""

import asyncio
import itertools
import time
from contextlib import suppress
from typing import Protocol

from starlette.requests import HTTPConnection
from starlette.websockets import WebSocket, WebSocketDisconnect

from app.rooms.audience import Viewer
from app.rooms.errors import TooLarge, TooMany, no_such_room
from app.web.intake import read_json
from app.web.limits import address_of
from app.web.refusals import as_refusal, count_refusal, status_of
from app.web.site import Visit, require_welcome, site_of, visit
from engine.entries import Json
from engine.refusals import Malformed, Refusal

# A client gives up after 4000 plus an HTTP status, and comes back after this.
TRY_AGAIN = 1013
_numbers = itertools.count()
_GONE = (WebSocketDisconnect, RuntimeError)  # a send on a closed socket is a RuntimeError


class Channel(Protocol):
    is_page: bool

    def __init__(self, connection: HTTPConnection, visit: Visit) -> None: ...

    def push(self) -> str | None:
        """What is new since the last push."""

    async def hear(self, message: Json) -> str | None:
        """Act on a message, and give any answer that is for this socket alone. Raises `Refusal`."""

    @staticmethod
    def error(refusal: Refusal) -> str: ...


async def serve_socket(socket: WebSocket, room_id: str, kind: type[Channel]) -> None:
    limits, address = site_of(socket).limits, address_of(socket)
    with suppress(*_GONE):
        await socket.accept()
        try:
            limits.requests.count(address)
            here = await visit(socket, room_id, in_browser=kind.is_page)
            with limits.socket(address, here.live, here.caller in here.live.situation.roster.by_token):
                await here.live.welcome_back(here.caller)
                await _Connection(socket, here, kind(socket, here)).run()
        except Exception as fault:
            await _close(socket, as_refusal(fault, socket), kind)


async def _close(socket: WebSocket, refusal: Refusal, kind: type[Channel]) -> None:
    count_refusal(socket, refusal)
    status = status_of(refusal)
    with suppress(*_GONE):
        if isinstance(refusal, TooMany):
            await socket.send_text(kind.error(refusal))
        await socket.close(4000 + status if status < 500 else TRY_AGAIN, refusal.code)


class _Connection:
    def __init__(self, socket: WebSocket, here: Visit, channel: Channel) -> None:
        self._socket, self._channel = socket, channel
        self._live, self._caller = here
        self._settings = here.live.settings
        self._viewer = Viewer(here.caller, channel.is_page)

    async def run(self) -> None:
        self._live.join(self._viewer)
        # The sender wakes most often, so it gets the task that has no middleware to resume through.
        sending = asyncio.create_task(self._keep_current())
        try:
            await self._listen()
        finally:
            sending.cancel()
            self._live.leave(self._viewer)

    async def _keep_current(self) -> None:
        """Nothing queues for a slow reader: it skips to whatever is latest when it is ready."""
        live, outdated, metrics = self._live, self._viewer.outdated, site_of(self._socket).metrics
        joined_at = time.monotonic()
        try:
            while await outdated.wait():
                outdated.clear()
                if live.closed:
                    raise no_such_room()
                require_welcome(live, self._caller)
                if text := self._channel.push():
                    changed_at = max(live.changed_at, joined_at)
                    await self._send(text)
                    metrics.pushed(changed_at)
        except Exception as fault:
            await _close(self._socket, as_refusal(fault, self._socket), type(self._channel))

    async def _send(self, text: str) -> None:
        try:  # noqa: SIM105 - `suppress` costs more, on the hottest path
            await self._socket.send_text(text)
        except _GONE:
            pass  # the listener is about to hear of it

    async def _listen(self) -> None:
        messages, name = site_of(self._socket).limits.messages, str(next(_numbers))
        while (frame := await self._socket.receive())["type"] == "websocket.receive":
            pause = 0
            try:
                messages.count(name)
                answer = await self._channel.hear(self._read(frame.get("text")))
            except Exception as fault:
                refusal = as_refusal(fault, self._socket)
                count_refusal(self._socket, refusal)
                answer = self._channel.error(refusal)
                pause = 1 if refusal.code == "too_many_messages" else 0
            if answer is not None:
                if answer:
                    await self._send(answer)
                # It may not have waited for anything, and a flood of such messages must not hold the loop.
                await asyncio.sleep(pause)

    def _read(self, text: str | None) -> Json:
        if text is None:
            raise Malformed("binary_frame", "Send JSON in a text frame, not a binary one.")
        if len(text.encode()) > (most := self._settings.max_message_bytes):
            raise TooLarge("message_too_large", f"That message is too large: the limit is {most:,} bytes.")
        return read_json(text, self._settings)
