"""Telling the other servers that this one lives and who is connected to it, and noticing when one dies."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress

from app.rooms.cluster.shared_audience import SharedAudience
from app.rooms.live import LiveRoom
from app.site_settings import SiteSettings
from app.store import cluster
from app.store.errors import Unavailable
from app.store.store import Store
from engine.entries import Json

# Counted in this server's own heartbeats, so that no server is taken for dead while the database is away.
BEATS_MISSED = 5
# Reports are gathered for this long, so that a crowd coming in is a few writes.
REPORT_GAP = 0.1


class Reporter:
    def __init__(
        self, server_id: str, held: Mapping[str, LiveRoom], store: Store, settings: SiteSettings
    ) -> None:
        self._server_id, self._held, self._store, self._settings = server_id, held, store, settings
        self._unreported: set[str] = set()
        self._has_unreported = asyncio.Event()
        self._silences: dict[tuple[str, int], int] = {}  # how often each server was seen at the same count

    def report_soon(self, room_id: str) -> None:
        self._unreported.add(room_id)
        self._has_unreported.set()

    async def keep_reporting(self) -> None:
        while await self._has_unreported.wait():
            self._has_unreported.clear()
            room_ids, self._unreported = self._unreported, set()
            try:
                await self._save_heartbeat({room_id: self._report_on(room_id) for room_id in room_ids})
            except Unavailable:
                for room_id in room_ids:
                    self.report_soon(room_id)
                await asyncio.sleep(self._settings.retry_after)
            await asyncio.sleep(REPORT_GAP)

    async def keep_sending_heartbeats(self) -> None:
        while True:
            with suppress(Unavailable):
                await self._save_heartbeat({})
                await self._remove_dead_servers()
            await asyncio.sleep(self._settings.heartbeat_every)

    async def remove_this_server(self) -> None:
        with suppress(Unavailable):
            await self._store.write(cluster.remove_server, self._server_id)

    def _report_on(self, room_id: str) -> Json | None:
        live = self._held.get(room_id)
        return (
            live.audience.report()._asdict() if live and isinstance(live.audience, SharedAudience) else None
        )

    async def _save_heartbeat(self, reports: Mapping[str, Json | None]) -> None:
        if not await self._store.write(cluster.save_heartbeat, self._server_id, reports):
            # New, or taken for dead.
            for room_id in self._held:
                self.report_soon(room_id)

    async def _remove_dead_servers(self) -> None:
        beats = await self._store.read(cluster.beats)
        self._silences = {seen: self._silences.get(seen, -1) + 1 for seen in beats.items()}
        for (server_id, count), missed in self._silences.items():
            if missed >= BEATS_MISSED:
                await self._store.write(cluster.remove_server, server_id, count)
