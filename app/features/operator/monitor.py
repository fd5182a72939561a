"""Watching this server: who is on it, how late its loop runs, and what it logs."""

import asyncio
import logging
import secrets
import time
from collections import deque
from typing import NamedTuple, Self

from app.clock import HOUR
from app.features.operator.queries import health
from app.features.operator.values import Fault, Peak
from app.rooms.chores import guarded
from app.web.site import Site

SECONDS_BETWEEN_LAG_SAMPLES = 0.25
SAMPLES_BETWEEN_COUNTS = 40
LAG_SAMPLES_SHOWN = 240  # a minute's
LONGEST_LINE = 400


class Now(NamedTuple):
    people: int
    tables: int
    matches: int
    lag_ms: int


class _RecentFaults(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.unsaved: deque[Fault] = deque(maxlen=health.FAULTS_KEPT)

    def emit(self, record: logging.LogRecord) -> None:
        line = record.getMessage().partition("\n")[0][:LONGEST_LINE]
        self.unsaved.append(Fault(secrets.token_hex(8), record.created, line))


class Monitor:
    def __init__(self, site: Site) -> None:
        self._site, self._faults = site, _RecentFaults()
        self._lags: deque[float] = deque([0], LAG_SAMPLES_SHOWN)
        self._unsaved = Peak(0)

    async def __aenter__(self) -> Self:
        logging.getLogger("cardtable").addHandler(self._faults)
        self._sampling = asyncio.create_task(self._sample())
        return self

    async def __aexit__(self, *_: object) -> None:
        logging.getLogger("cardtable").removeHandler(self._faults)
        self._sampling.cancel()

    def now(self) -> Now:
        in_use = [live for live in self._site.rooms if live.audience.sockets]
        people = {player for live in in_use for player in live.audience.players()}
        return Now(
            people=len(people) + sum(live.audience.sockets_of(None) for live in in_use),
            tables=len(in_use),
            matches=sum(live.state.room.status == "playing" for live in in_use),
            lag_ms=round(1000 * max(self._lags)),
        )

    async def save(self) -> None:
        self._count()
        peak, faults = self._unsaved._replace(hour=int(time.time() // HOUR)), list(self._faults.unsaved)
        await self._site.store.write(health.save, peak, faults)
        self._unsaved = Peak(0)
        for fault in faults:
            if fault in self._faults.unsaved:
                self._faults.unsaved.remove(fault)

    def _count(self) -> None:
        now = self.now()
        self._unsaved = Peak(*map(max, self._unsaved, Peak(0, now.people, now.tables, now.lag_ms)))

    async def _sample(self) -> None:
        save_due = time.monotonic() + self._site.settings.sweep_every
        while True:
            for _ in range(SAMPLES_BETWEEN_COUNTS):
                due = time.monotonic() + SECONDS_BETWEEN_LAG_SAMPLES
                await asyncio.sleep(SECONDS_BETWEEN_LAG_SAMPLES)
                self._lags.append(max(0, time.monotonic() - due))
            self._count()
            if time.monotonic() > save_due:
                save_due = time.monotonic() + self._site.settings.sweep_every
                await guarded(self.save, "Saving the site's figures")
