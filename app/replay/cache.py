"""The replays that a server can show, with the latest few kept ready."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Mapping

from app.errors import NotFound
from app.replay.chart import ChartPoint
from app.replay.timeline import Timeline
from app.store import replays
from app.store.store import Store
from app.store.values import MatchHeading
from engine.match import Match

MOST_KEPT = 64
MOST_ENTRIES_KEPT = 60_000
_LONGEST_ID = 40


class TimelineCache:
    def __init__(self, store: Store, chart_points: Mapping[str, Callable[[Match], ChartPoint]]) -> None:
        self._store, self._chart_points = store, chart_points
        self._kept: OrderedDict[str, Timeline] = OrderedDict()  # the least recently used first
        self._opening: dict[str, asyncio.Task[Timeline]] = {}
        # One at a time, because every busy thread takes turns away from the event loop.
        self._loading = asyncio.Lock()

    async def open(self, match_id: str) -> Timeline:
        """Raises `NotFound`. The database is always asked, so that a deleted match is gone at once."""
        could_be = match_id.isascii() and match_id.isalnum() and len(match_id) <= _LONGEST_ID
        heading = await self._store.read(replays.find_ended, match_id.lower()) if could_be else None
        if heading is None:
            raise NotFound(
                "no_such_replay", "There is no such replay. It may have been deleted, or its link cut short."
            )
        if heading.id in self._kept:
            self._kept.move_to_end(heading.id)
            return self._kept[heading.id]
        if heading.id not in self._opening:
            self._opening[heading.id] = asyncio.create_task(self._load(heading))
        return await asyncio.shield(self._opening[heading.id])

    async def _load(self, heading: MatchHeading) -> Timeline:
        try:
            async with self._loading:
                record = await self._store.read(replays.load_record, heading)
                timeline = await asyncio.to_thread(
                    Timeline, heading, record, self._chart_points[heading.game]
                )
                self._kept[heading.id] = timeline
        finally:
            del self._opening[heading.id]
        while len(self._kept) > 1 and self._is_overfull():
            self._kept.popitem(last=False)
        return timeline

    def _is_overfull(self) -> bool:
        entries = sum(len(timeline.record.log) for timeline in self._kept.values())
        return len(self._kept) > MOST_KEPT or entries > MOST_ENTRIES_KEPT
