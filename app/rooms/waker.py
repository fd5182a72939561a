"""A match over days waits in the database alone. This opens it for as long as it has something to do."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from app.errors import NotFound
from app.rooms.chores import guarded
from app.rooms.registry import RoomRegistry
from app.site_settings import SiteSettings
from app.store.loading import due_rooms

AT_ONCE = 6
MOST_IN_A_ROUND = 2000
LONGEST_VISIT = 10  # seconds; a room whose bots are still busy then stays in memory, and goes on by itself


class Waker:
    def __init__(self, rooms: RoomRegistry, settings: SiteSettings) -> None:
        self._rooms, self._settings = rooms, settings
        self._places = asyncio.Semaphore(AT_ONCE)
        self._visits: dict[str, asyncio.Task[None]] = {}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        looking = asyncio.create_task(self._keep_looking())
        try:
            yield
        finally:
            for task in (looking, *self._visits.values()):
                task.cancel()

    async def _keep_looking(self) -> None:
        while True:
            await guarded(self._wake_those_due, "Looking for deadlines")
            await asyncio.sleep(self._settings.look_every)

    async def _wake_those_due(self) -> None:
        for room_id in await self._rooms.store.read(due_rooms, time.time(), MOST_IN_A_ROUND):
            if room_id not in self._visits:
                await self._places.acquire()
                self._visits[room_id] = asyncio.create_task(self._visit(room_id))

    async def _visit(self, room_id: str) -> None:
        is_done = await guarded(partial(self.wake, room_id), f"Room {room_id}")
        self._places.release()
        if not is_done:
            await asyncio.sleep(self._settings.sweep_every)  # so that a broken room does not fill the log
        del self._visits[room_id]

    async def wake(self, room_id: str) -> None:
        was_in_memory = self._rooms.in_memory(room_id) is not None
        with suppress(NotFound, TimeoutError):
            live = await self._rooms.open(room_id)
            live.update_presence()
            if was_in_memory:
                return
            await asyncio.wait_for(live.auto_player.until_idle(), LONGEST_VISIT)
            # Anyone else who has opened it meanwhile may still be holding it.
            if live.times_opened == 1 and live.is_idle_since(math.inf):
                self._rooms.drop(live)
