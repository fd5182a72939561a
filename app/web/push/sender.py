"""Keeping one socket up to date with its room."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Generator, Iterator
from contextlib import suppress
from typing import TypeAlias

from starlette.websockets import WebSocket, WebSocketDisconnect

from app.errors import no_such_room
from app.server.direct_writer import DIRECT_WRITER, DirectWriter
from app.web.http.visits import Visit, require_not_removed
from app.web.site import site_of

GONE = (WebSocketDisconnect, RuntimeError, OSError)  # what a send on a closed socket can raise

# The steps of making a push. They return what is new since the last one, in UTF-8.
PushSteps: TypeAlias = Generator[None, None, bytes | None]


def at_once(steps: PushSteps) -> bytes | None:
    try:
        while True:
            next(steps)
    except StopIteration as done:
        push: bytes | None = done.value
        return push


class Sender:
    """A reader that keeps up is written to directly. A slow one gets a task, and skips to the latest."""

    def __init__(
        self,
        socket: WebSocket,
        here: Visit,
        push: Callable[[], PushSteps],
        close: Callable[[Exception], Awaitable[None]],
    ) -> None:
        self._socket, self._push, self._close = socket, push, close
        self._live, self._caller = here
        self._batcher, self._metrics = site_of(socket).pushes, site_of(socket).metrics
        self._joined_at, self._stopped = time.monotonic(), False
        self._writer: DirectWriter | None = socket.scope["extensions"].get(DIRECT_WRITER, {}).get("writer")
        self._task: asyncio.Future[None] | None = None
        self._outdated = False
        self._waiting_sends = 0  # which a push must not overtake

    def notify(self) -> None:
        self._batcher.add(self)

    def push_in_steps(self) -> Iterator[None]:
        if self._task or self._stopped:
            self._outdated = True
        elif self._writer and not self._waiting_sends and self._writer.is_ready():
            try:
                if text := (yield from self._latest()):
                    yield
                    frame = self._writer.pack(text)
                    yield
                    self._writer.write(frame)
                    self._metrics.pushed(self._changed_at())
            except Exception as fault:
                self._task = asyncio.ensure_future(self._close(fault))
        else:
            self._outdated, self._task = True, asyncio.create_task(self._catch_up())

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
                if text := at_once(self._latest()):
                    changed_at = self._changed_at()
                    await self.send(text.decode())
                    self._metrics.pushed(changed_at)
        except Exception as fault:
            await self._close(fault)
        else:
            self._task = None

    def _latest(self) -> PushSteps:
        if self._live.closed:
            raise no_such_room()
        require_not_removed(self._live, self._caller)
        return self._push()

    def _changed_at(self) -> float:
        return max(self._live.changed_at, self._joined_at)
