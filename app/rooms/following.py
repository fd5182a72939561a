"""Keeping the rooms in memory up with what other servers do to them."""

import asyncio
import math
from collections.abc import Coroutine, Mapping
from contextlib import aclosing, suppress
from typing import Any

from app.rooms.live import LiveRoom
from app.rooms.shared_audience import SharedAudience
from app.settings import Settings
from app.store import sharing
from app.store.engines import Listen
from app.store.errors import Unavailable
from app.store.sharing import Notice
from app.store.store import Store

DELETED = math.inf  # a version that no room reaches


class Follower:
    def __init__(
        self, server_id: str, held: Mapping[str, LiveRoom], store: Store, settings: Settings
    ) -> None:
        self._server_id, self._held, self._store, self._settings = server_id, held, store, settings
        self._next_look: tuple[set[str], asyncio.Task[dict[str, float]]] | None = None
        self._looking = asyncio.Lock()
        self._tasks: set[asyncio.Task[Any]] = set()

    async def freshen(self, live: LiveRoom) -> None:
        """Return once the room has every change that was saved before the call. Raises `Unavailable`."""
        version = (await self._look_at(live.id))[live.id]
        if version > live.situation.room.version:
            await live.catch_up(version)

    async def listen(self, listen: Listen) -> None:
        while True:
            with suppress(Unavailable):
                async with aclosing(listen()) as batches:
                    await anext(batches)
                    # Whatever was announced while nobody listened is lost.
                    for room_id in self._held:
                        self._hear(Notice(room_id, None))
                    async for notices in batches:
                        for notice in notices:
                            self._hear(notice)
            await asyncio.sleep(self._settings.retry_after)

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    def _hear(self, notice: Notice) -> None:
        live = self._held.get(notice.room_id)
        if live is None or not isinstance(live.audience, SharedAudience):
            return
        # A room that is served elsewhere may lag. A request, or anyone coming or going, freshens it.
        if notice.version is None or (
            notice.version > live.situation.room.version and not live.audience.is_served_elsewhere()
        ):
            self._start(self._follow(live, notice.version))

    async def _follow(self, live: LiveRoom, version: int | None) -> None:
        while not live.closed:
            try:
                await (self.freshen(live) if version is None else live.catch_up(version))
            except Unavailable:
                await asyncio.sleep(self._settings.retry_after)
                continue
            except Exception as fault:
                live.report(fault)
            break

    async def _look_at(self, room_id: str) -> dict[str, float]:
        """All who ask while one look is under way share the next, so a crowd costs a single query."""
        if self._next_look is None:
            room_ids: set[str] = set()
            self._next_look = room_ids, self._start(self._look(room_ids))
        room_ids, look = self._next_look
        room_ids.add(room_id)
        return await asyncio.shield(look)

    async def _look(self, room_ids: set[str]) -> dict[str, float]:
        """The rooms' versions. Who is in them elsewhere is taken in on the way, one look after another."""
        async with self._looking:
            self._next_look = None
            found = await self._store.read(sharing.glimpses, self._server_id, room_ids)
        for room_id in found.keys() & self._held.keys():
            live = self._held[room_id]
            if isinstance(live.audience, SharedAudience) and live.audience.hear(found[room_id].reports):
                live.review()
        return {each: found[each].version if each in found else DELETED for each in room_ids}

    def _start(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
