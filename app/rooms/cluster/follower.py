"""Keeping the rooms in memory up with what other servers do to them."""

import asyncio
import math
from collections.abc import Coroutine, Mapping
from contextlib import aclosing, suppress
from typing import Any

from app.players.service import Players
from app.rooms.cluster.shared_audience import SharedAudience
from app.rooms.live import LiveRoom
from app.site_settings import SiteSettings
from app.store import cluster
from app.store.backends import Listen
from app.store.cluster import DeviceChanged, Notification
from app.store.errors import Unavailable
from app.store.store import Store

DELETED = math.inf  # a version that no room reaches


class Follower:
    def __init__(
        self,
        server_id: str,
        held: Mapping[str, LiveRoom],
        players: Players,
        store: Store,
        settings: SiteSettings,
    ) -> None:
        self._server_id, self._held, self._store, self._settings = server_id, held, store, settings
        self._players = players
        self._next_query: tuple[set[str], asyncio.Task[dict[str, float]]] | None = None
        self._querying = asyncio.Lock()
        self._tasks: set[asyncio.Task[Any]] = set()

    async def refresh(self, live: LiveRoom) -> None:
        """Return once the room has every change that was saved before the call. Raises `Unavailable`."""
        version = (await self._versions_with(live.id))[live.id]
        if version > live.state.room.version:
            await live.catch_up(version)

    async def listen(self, listen: Listen) -> None:
        while True:
            with suppress(Unavailable):
                async with aclosing(listen()) as batches:
                    await anext(batches)
                    # Whatever was announced while nobody listened is lost.
                    self._players.heard_of(None)
                    for room_id in self._held:
                        self._on_notification(Notification(room_id, None))
                    async for notifications in batches:
                        for notification in notifications:
                            self._on_notification(notification)
            await asyncio.sleep(self._settings.retry_after)

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    def _on_notification(self, notification: Notification | DeviceChanged) -> None:
        if isinstance(notification, DeviceChanged):
            self._players.heard_of([notification.device])
            return
        live = self._held.get(notification.room_id)
        if live is None or not isinstance(live.audience, SharedAudience):
            return
        # A room that is served elsewhere may lag. A request, or anyone coming or going, refreshes it.
        if notification.version is None or (
            notification.version > live.state.room.version and not live.audience.is_served_elsewhere()
        ):
            self._start(self._follow(live, notification.version))

    async def _follow(self, live: LiveRoom, version: int | None) -> None:
        while not live.closed:
            try:
                await (self.refresh(live) if version is None else live.catch_up(version))
            except Unavailable:
                await asyncio.sleep(self._settings.retry_after)
                continue
            except Exception as fault:
                live.report(fault)
            break

    async def _versions_with(self, room_id: str) -> dict[str, float]:
        """All who ask while one query is under way share the next, so a crowd costs a single query."""
        if self._next_query is None:
            room_ids: set[str] = set()
            self._next_query = room_ids, self._start(self._query_versions(room_ids))
        room_ids, query = self._next_query
        room_ids.add(room_id)
        return await asyncio.shield(query)

    async def _query_versions(self, room_ids: set[str]) -> dict[str, float]:
        """The rooms' versions. Also updates who is in them through other servers."""
        async with self._querying:
            self._next_query = None
            found = await self._store.read(cluster.room_summaries, self._server_id, room_ids)
        for room_id in found.keys() & self._held.keys():
            live = self._held[room_id]
            if isinstance(live.audience, SharedAudience) and live.audience.take_reports(
                found[room_id].reports
            ):
                live.update_presence()
        return {each: found[each].version if each in found else DELETED for each in room_ids}

    def _start(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
