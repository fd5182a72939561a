"""Keeping one socket up to date with its room."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Protocol

from starlette.websockets import WebSocket, WebSocketDisconnect

from app.errors import no_such_room
from app.server.direct_writer import DIRECT_WRITER, DirectWriter
from app.web.http.visits import Visit, require_not_removed
from app.web.site import site_of

GONE = (WebSocketDisconnect, RuntimeError, OSError)  # what a send on a closed socket can raise


class Source(Protocol):
    """What one socket shows. Each `push` follows a `refresh`, with no change to the room between them."""

    def refresh(self) -> None:
        """Work out what the socket should show now."""

    def push(self) -> bytes | None:
        """What is new in that since the last push, in UTF-8."""


class Sender:
    """A reader that keeps up is written to directly. A slow one gets a task, and skips to the latest."""

    def __init__(
        self,
        socket: WebSocket,
        here: Visit,
        source: Source,
        close: Callable[[Exception], Awaitable[None]],
    ) -> None:
        self._socket, self._source, self._close = socket, source, close
        self._live, self._visitor = here
        self._batcher, self._metrics = site_of(socket).pushes, site_of(socket).metrics
        self._joined_at, self._stopped = time.monotonic(), False
        self._writer: DirectWriter | None = socket.scope["extensions"].get(DIRECT_WRITER, {}).get("writer")
        self._task: asyncio.Future[None] | None = None
        self._outdated = self._is_in_line = False
        self._waiting_sends = 0  # which a push must not overtake

    def notify(self) -> None:
        self._is_in_line = True
        self._batcher.add(self, shows_a_move=self._live.moves_under_way > 0)

    def push_now(self) -> None:
        """An answer must not overtake the push that shows what it did."""
        if self.prepare() and (push := self.next_push()):
            self.write(push)

    def prepare(self) -> bool:
        if not self._is_in_line:
            return False
        self._is_in_line = False
        if self._task or self._stopped:
            self._outdated = True
        elif self._writer and not self._waiting_sends and self._writer.is_ready():
            try:
                self._refresh()
                return True
            except Exception as fault:
                self._fail(fault)
        else:
            self._outdated, self._task = True, asyncio.create_task(self._catch_up())
        return False

    def next_push(self) -> bytes | None:
        try:
            return self._source.push()
        except Exception as fault:
            self._fail(fault)
            return None

    def write(self, push: bytes) -> None:
        assert self._writer is not None
        try:
            self._writer.write_text(push)
            self._metrics.pushed(self._changed_at())
        except Exception as fault:
            self._fail(fault)

    async def send(self, text: str) -> None:
        self._waiting_sends += 1
        try:
            with suppress(*GONE):  # the task that receives is about to find out too
                await self._socket.send_text(text)
        finally:
            self._waiting_sends -= 1

    def stop(self) -> None:
        self._stopped = True
        if self._task:
            self._task.cancel()

    async def _catch_up(self) -> None:
        try:
            while self._outdated:
                self._outdated = False
                self._refresh()
                if text := self._source.push():
                    changed_at = self._changed_at()
                    await self.send(text.decode())
                    self._metrics.pushed(changed_at)
        except Exception as fault:
            await self._close(fault)
        else:
            self._task = None

    def _refresh(self) -> None:
        if self._live.closed:
            raise no_such_room()
        require_not_removed(self._live, self._visitor)
        self._source.refresh()

    def _fail(self, fault: Exception) -> None:
        self._task = asyncio.ensure_future(self._close(fault))

    def _changed_at(self) -> float:
        return max(self._live.changed_at, self._joined_at)
