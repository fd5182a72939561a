"""Worker processes that addresses share evenly."""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import AsyncExitStack
from typing import Any, TypeVar

from app.server.fair_queue import FairQueue
from app.server.processes import stop_now, worker_pool

ResultT = TypeVar("ResultT")


class FairPool:
    def __init__(self, workers: int, niceness: int, timeout: float) -> None:
        self._workers, self._niceness, self._timeout = workers, niceness, timeout
        self._queue = FairQueue(workers)
        self._pool: ProcessPoolExecutor | None = None  # started by the first job

    def waiting(self, address: str) -> int:
        return self._queue.waiting(address)

    async def run(self, address: str, job: Callable[..., ResultT], *args: Any) -> ResultT:
        """The wait and the job each get the time-out. Raises `TimeoutError` or `BrokenExecutor`."""
        async with AsyncExitStack() as held:
            async with asyncio.timeout(self._timeout):
                await held.enter_async_context(self._queue.turn(address))
            pool = self._pool = self._pool or worker_pool(self._workers, self._niceness)
            try:
                async with asyncio.timeout(self._timeout):
                    return await asyncio.get_running_loop().run_in_executor(pool, job, *args)
            except BrokenExecutor:
                if self._pool is pool:
                    self.close()
                raise

    def close(self) -> None:
        if self._pool:
            stop_now(self._pool)
            self._pool = None
