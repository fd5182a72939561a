"""Working out the outlooks that someone is looking at, many to a job, in a process that gives way to all."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from app.errors import Busy, report_fault
from app.rooms.outlook.history import OutlookHistory
from app.server.workers import Work, Workers
from app.site_settings import SiteSettings
from engine.outlook import read_stretches

# Nobody can do anything about an outlook that is late, so it gives way to the players.
_WORK = Work("visitors", niceness=10)
ENTRIES_A_STRETCH = 250
# A loop that has worked for more than this share of the last second has the players to look after.
BUSY_SHARE = 0.6
LONG_QUEUE = 48  # matches: two jobs at ease


class _Pace(NamedTuple):
    gap: float  # seconds between two jobs
    matches: int  # in one
    skips: bool  # all but the latest position of each


_AT_EASE, _UNDER_LOAD = _Pace(0.03, 24, False), _Pace(0.5, 8, True)


class OutlookService:
    def __init__(self, workers: Workers, settings: SiteSettings) -> None:
        self._workers, self._settings = workers, settings
        self._wanted: dict[OutlookHistory, Callable[[], None]] = {}  # each with whom to tell
        self._task: asyncio.Task[None] | None = None
        self._asked = asyncio.Event()
        self._pace, self._measured_at = _AT_EASE, (time.monotonic(), 0.0)

    def want(self, history: OutlookHistory, tell: Callable[[], None]) -> None:
        if history.entries_behind:
            self._wanted.setdefault(history, tell)
            if self._task is None:
                self._task = asyncio.create_task(self._work())

    async def catch_up(self, history: OutlookHistory, tell: Callable[[], None]) -> None:
        """Return once the present position has its outlook. Raises `Busy`."""
        seq = history.match.seq
        while history.seq < seq:
            history.askers.append(answered := asyncio.get_running_loop().create_future())
            self.want(history, tell)
            self._asked.set()
            await answered

    def close(self) -> None:
        if self._task:
            self._task.cancel()

    async def _work(self) -> None:
        while self._wanted:
            pace = self._pace_now()
            self._asked.clear()
            jobs = {history: self._wanted.pop(history) for history in self._next_histories(pace)}
            try:
                await self._run(jobs, pace)
            except Exception as fault:
                if not isinstance(fault, Busy):
                    report_fault("The outlook", fault)
                for history in jobs:
                    _answer(history, Busy())
                await asyncio.sleep(self._settings.retry_after)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._asked.wait(), pace.gap)
        self._task = None

    def _next_histories(self, pace: _Pace) -> list[OutlookHistory]:
        """Those who wait for an answer come first. A long match that is far behind comes last, and alone."""
        in_order = sorted(self._wanted, key=lambda each: (_is_far_behind(each), not each.askers))
        near = [history for history in in_order if not _is_far_behind(history)]
        return near[: pace.matches] + in_order[len(near) :][:1]

    async def _run(self, jobs: dict[OutlookHistory, Callable[[], None]], pace: _Pace) -> None:
        jobs = {history: tell for history, tell in jobs.items() if history.entries_behind}
        stretches = [
            each.next_stretch(ENTRIES_A_STRETCH, pace.skips or _is_far_behind(each)) for each in jobs
        ]
        done = await self._workers.run(_WORK, "", read_stretches, stretches) if jobs else []
        for (history, tell), progress in zip(jobs.items(), done, strict=True):
            history.extend(progress)
            _answer(history)
            tell()

    def _pace_now(self) -> _Pace:
        now, worked = time.monotonic(), time.thread_time()
        if now - self._measured_at[0] >= 1:
            share = (worked - self._measured_at[1]) / (now - self._measured_at[0])
            is_known = self._measured_at[1] > 0
            self._pace = _UNDER_LOAD if is_known and share > BUSY_SHARE else _AT_EASE
            self._measured_at = (now, worked)
        # A rush shows in the queue a second before it shows in the share.
        return _UNDER_LOAD if len(self._wanted) > LONG_QUEUE else self._pace


def _is_far_behind(history: OutlookHistory) -> bool:
    return history.entries_behind > 4 * ENTRIES_A_STRETCH


def _answer(history: OutlookHistory, refusal: Busy | None = None) -> None:
    askers, history.askers = history.askers, []
    for asker in askers:
        if not asker.done():
            asker.set_exception(refusal) if refusal else asker.set_result(None)
