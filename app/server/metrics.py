"""What a server counts, for Prometheus. Moments are readings of `time.monotonic()`."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager

from engine.entries import Json

LAG_SAMPLE_EVERY = 0.01  # a hold is measured short by at most this
_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)


class Metrics:
    """Counts nothing: what a server has unless its operator asks."""

    def committed(self, asked_at: float, entries: Sequence[Json]) -> None:
        pass

    def pushed(self, changed_at: float) -> None:
        pass

    def refused(self, code: str) -> None:
        pass

    @asynccontextmanager
    async def watching(self, sockets_by_room: Callable[[], list[int]]) -> AsyncIterator[None]:
        yield


class PrometheusMetrics(Metrics):
    def __init__(self) -> None:
        import prometheus_client as prometheus  # only a server that counts pays for loading it

        self._registry = registry = prometheus.CollectorRegistry()
        prometheus.ProcessCollector(registry=registry)

        def seconds(name: str, meaning: str) -> prometheus.Histogram:
            return prometheus.Histogram(name, meaning, buckets=_SECONDS, registry=registry)

        self._rooms = prometheus.Gauge("cardtable_rooms", "Rooms in memory.", registry=registry)
        self._sockets = prometheus.Gauge("cardtable_sockets", "Open sockets.", registry=registry)
        self._moves = prometheus.Counter("cardtable_moves", "Moves saved.", registry=registry)
        self._refusals = prometheus.Counter("cardtable_refusals", "Refusals.", ["code"], registry=registry)
        self._commits = seconds("cardtable_commit_seconds", "From judging a change until it is on disk.")
        self._pushes = seconds("cardtable_push_seconds", "From a room's change until a socket is sent it.")
        self._lag = seconds("cardtable_loop_lag_seconds", "How late the event loop runs a timer.")
        self._longest_lag = 0.0
        prometheus.Gauge(
            "cardtable_loop_lag_longest_seconds", "The longest lag since the last scrape.", registry=registry
        ).set_function(self._take_longest_lag)

    def committed(self, asked_at: float, entries: Sequence[Json]) -> None:
        self._commits.observe(time.monotonic() - asked_at)
        self._moves.inc(sum("seat" in entry for entry in entries))

    def pushed(self, changed_at: float) -> None:
        self._pushes.observe(time.monotonic() - changed_at)

    def refused(self, code: str) -> None:
        self._refusals.labels(code).inc()

    @asynccontextmanager
    async def watching(self, sockets_by_room: Callable[[], list[int]]) -> AsyncIterator[None]:
        self._rooms.set_function(lambda: len(sockets_by_room()))
        self._sockets.set_function(lambda: sum(sockets_by_room()))
        sampling = asyncio.create_task(self._sample_lag())
        try:
            yield
        finally:
            sampling.cancel()

    def exposition(self) -> tuple[bytes, str]:
        """The figures, and their media type."""
        from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

        return generate_latest(self._registry), CONTENT_TYPE_LATEST

    async def _sample_lag(self) -> None:
        while True:
            due = time.monotonic() + LAG_SAMPLE_EVERY
            await asyncio.sleep(LAG_SAMPLE_EVERY)
            lag = max(0, time.monotonic() - due)
            self._lag.observe(lag)
            self._longest_lag = max(lag, self._longest_lag)

    def _take_longest_lag(self) -> float:
        longest, self._longest_lag = self._longest_lag, 0
        return longest
