"""The replays that a server can show, with as many as fit kept ready."""

import asyncio
import random
from collections.abc import Callable, Mapping

from app.errors import NotFound
from app.features.replays.chart import ChartPoint
from app.features.replays.timeline import Timeline
from app.server.fair_queue import FairQueue
from app.server.pacer import Pacer
from app.store import replays
from app.store.loading import load_record_log
from app.store.store import Store
from app.store.values import MatchHeading
from engine.match import Match

_LONGEST_ID = 40


class TimelineCache:
    def __init__(
        self, store: Store, chart_points: Mapping[str, Callable[[Match], ChartPoint]], most_bytes: int
    ) -> None:
        self._store, self._chart_points, self._bytes_free = store, chart_points, most_bytes
        self._kept: dict[str, Timeline] = {}
        self._opening: dict[str, asyncio.Task[Timeline]] = {}
        self._loads, self._pacer = FairQueue(places=1), Pacer()

    async def open(self, match_id: str, address: str) -> Timeline:
        """Raises `NotFound`. The database is always asked, so that a deleted match is gone at once."""
        could_be = match_id.isascii() and match_id.isalnum() and len(match_id) <= _LONGEST_ID
        heading = await self._store.read(replays.find_ended, match_id.lower()) if could_be else None
        if heading is None:
            raise NotFound(
                "no_such_replay", "There is no such replay. It may have been deleted, or its link cut short."
            )
        if heading.id in self._kept:
            return self._kept[heading.id]
        if heading.id not in self._opening:
            self._opening[heading.id] = asyncio.create_task(self._load(heading, address))
        return await asyncio.shield(self._opening[heading.id])

    async def _load(self, heading: MatchHeading, address: str) -> Timeline:
        try:
            async with self._loads.turn(address):
                log, timeline = await self._store.read(load_record_log, heading.id), Timeline(heading)
                await self._pacer.finish(address, timeline.filling(log, self._chart_points[heading.game]))
        finally:
            del self._opening[heading.id]
        self._keep(timeline)
        return timeline

    def _keep(self, timeline: Timeline) -> None:
        # At random: dropping the oldest would miss every time once one more is in use than fits.
        self._bytes_free -= timeline.size
        while self._bytes_free < 0 and self._kept:
            self._bytes_free += self._kept.pop(random.choice(list(self._kept))).size
        self._kept[timeline.heading.id] = timeline
