"""The replays that a server can show, with as many as fit kept ready."""

import asyncio
import random

from app.errors import NotFound
from app.features.replays.chart import scores
from app.features.replays.kit import ChartKit
from app.features.replays.settings import ReplaySettings
from app.features.replays.timeline import Timeline
from app.server.fair_queue import FairQueue
from app.server.pacer import Pacer
from app.store.loading import find_ended, load_record_log
from app.store.values import MatchHeading
from app.web.site import Site

_LONGEST_ID = 40


class TimelineCache:
    def __init__(self, site: Site) -> None:
        self._store, self._charts = site.store, site.extras(ChartKit)
        self._bytes_free = site.settings.of(ReplaySettings).replay_cache_bytes
        self._kept: dict[str, Timeline] = {}
        self._opening: dict[str, asyncio.Task[Timeline]] = {}
        self._loads, self._pacer = FairQueue(places=1), Pacer()

    async def heading(self, match_id: str) -> MatchHeading:
        """Raises `NotFound`. The database is always asked, so that a deleted match is gone at once."""
        could_be = match_id.isascii() and match_id.isalnum() and len(match_id) <= _LONGEST_ID
        heading = await self._store.read(find_ended, match_id.lower()) if could_be else None
        if heading is None:
            raise NotFound(
                "no_such_replay", "There is no such replay. It may have been deleted, or its link cut short."
            )
        return heading

    async def open(self, match_id: str, address: str) -> Timeline:
        heading = await self.heading(match_id)
        if kept := self._kept.get(heading.id):
            if kept.heading == heading:
                return kept
            self._bytes_free += self._kept.pop(heading.id).size  # a name in it has been replaced
        if heading.id not in self._opening:
            self._opening[heading.id] = asyncio.create_task(self._load(heading, address))
        return await asyncio.shield(self._opening[heading.id])

    async def _load(self, heading: MatchHeading, address: str) -> Timeline:
        try:
            async with self._loads.turn(address):
                log, timeline = await self._store.read(load_record_log, heading.id), Timeline(heading)
                chart = self._charts.get(heading.game, ChartKit(scores))
                await self._pacer.finish(address, timeline.filling(log, chart.point))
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
