"""Telling the other servers that this one lives and who is connected to it, and noticing when one dies."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress

from app.rooms.live import LiveRoom
from app.rooms.shared_audience import SharedAudience
from app.settings import Settings
from app.store import sharing
from app.store.errors import Unavailable
from app.store.store import Store
from engine.entries import Json

# Counted in this server's own beats, so that an outage of the database is nobody's death.
BEATS_MISSED = 5
# Reports wait this long for company, so that a crowd coming in is a few writes.
REPORT_GAP = 0.1


class Reporter:
    def __init__(
        self, server_id: str, held: Mapping[str, LiveRoom], store: Store, settings: Settings
    ) -> None:
        self._server_id, self._held, self._store, self._settings = server_id, held, store, settings
        self._unreported: set[str] = set()
        self._has_news = asyncio.Event()
        self._silences: dict[tuple[str, int], int] = {}  # how often each server was seen at the same count

    def report_soon(self, room_id: str) -> None:
        self._unreported.add(room_id)
        self._has_news.set()

    async def keep_reporting(self) -> None:
        while await self._has_news.wait():
            self._has_news.clear()
            room_ids, self._unreported = self._unreported, set()
            try:
                await self._check_in({room_id: self._report_on(room_id) for room_id in room_ids})
            except Unavailable:
                for room_id in room_ids:
                    self.report_soon(room_id)
                await asyncio.sleep(self._settings.retry_after)
            await asyncio.sleep(REPORT_GAP)

    async def keep_beating(self) -> None:
        while True:
            with suppress(Unavailable):
                await self._check_in({})
                await self._strike_off_the_dead()
            await asyncio.sleep(self._settings.heartbeat_every)

    async def sign_off(self) -> None:
        with suppress(Unavailable):
            await self._store.write(sharing.strike_off, self._server_id)

    def _report_on(self, room_id: str) -> Json | None:
        live = self._held.get(room_id)
        return (
            live.audience.report()._asdict() if live and isinstance(live.audience, SharedAudience) else None
        )

    async def _check_in(self, reports: Mapping[str, Json | None]) -> None:
        if not await self._store.write(sharing.check_in, self._server_id, reports):
            # New, or taken for dead.
            for room_id in self._held:
                self.report_soon(room_id)

    async def _strike_off_the_dead(self) -> None:
        beats = await self._store.read(sharing.beats)
        self._silences = {seen: self._silences.get(seen, -1) + 1 for seen in beats.items()}
        for (server_id, count), missed in self._silences.items():
            if missed >= BEATS_MISSED:
                await self._store.write(sharing.strike_off, server_id, count)
