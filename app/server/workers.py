"""The one service that has worker processes, for all work that must stay off the event loop."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import AsyncExitStack, suppress
from typing import Any, Literal, NamedTuple, TypeVar

from app.errors import Busy
from app.server.fair_queue import FairQueue
from app.server.processes import stop_before_exit, stop_now, worker_pool
from app.site_settings import SiteSettings

ResultT = TypeVar("ResultT")

# One long job, such as a slice of a run between bots, then never has the queue to itself.
VISITORS_AT_ONCE = 2


class Work(NamedTuple):
    """A kind of job. The tables' bots have queues of their own, so nothing else can keep them waiting."""

    queue: Literal["quick bots", "searching bots", "visitors"]
    niceness: int
    is_timed: bool = True  # if not, it waits for as long as it takes, and cancelling it ends its process


QUICK_BOT = Work("quick bots", niceness=0)
SEARCHING_BOT = Work("searching bots", niceness=1)
# Someone is waiting for it. If it gave way any further, a busy machine would starve it.
FOR_A_VISITOR = Work("visitors", niceness=4)


class Workers:
    """Addresses take turns in each queue, whatever they ask for. A process that has been idle exits."""

    def __init__(self, settings: SiteSettings) -> None:
        self._settings = settings
        places = {"quick bots": 1, "searching bots": settings.bot_workers, "visitors": VISITORS_AT_ONCE}
        self._queues = {name: FairQueue(count) for name, count in places.items()}
        # A process can never take back its niceness, so it serves only jobs of the same.
        self._idle: defaultdict[int, dict[ProcessPoolExecutor, asyncio.TimerHandle]] = defaultdict(dict)
        self._busy: set[ProcessPoolExecutor] = set()
        self._running: set[asyncio.Task[Any]] = set()

    def waiting(self, address: str, work: Work = FOR_A_VISITOR) -> int:
        return self._queues[work.queue].waiting(address)

    async def run(self, work: Work, address: str, job: Callable[..., ResultT], *args: Any) -> ResultT:
        """The wait and the job each get the time-out. Raises `Busy` then, or if the process dies."""
        seconds, turn = self._settings.bot_timeout if work.is_timed else None, AsyncExitStack()
        try:
            async with asyncio.timeout(seconds):
                await turn.enter_async_context(self._queues[work.queue].turn(address))
        except TimeoutError:
            raise Busy from None
        running = asyncio.create_task(self._run(work.niceness, seconds, turn, job, args))
        self._running.add(running)
        running.add_done_callback(self._running.discard)
        try:
            return await asyncio.shield(running)
        except asyncio.CancelledError:
            # A short job is left to finish, since that costs less than a new process.
            if not work.is_timed:
                asyncio.get_running_loop().call_soon(running.cancel)
            raise

    async def _run(
        self,
        niceness: int,
        seconds: float | None,
        turn: AsyncExitStack,
        job: Callable[..., ResultT],
        args: Any,
    ) -> ResultT:
        async with turn:
            try:
                async with asyncio.timeout(seconds):
                    while self._idle[niceness]:
                        # It may have been killed as it waited, which is no fault of this job's.
                        with suppress(BrokenExecutor):
                            return await self._run_in(self._take_idle(niceness), niceness, job, args)
                    return await self._run_in(worker_pool(1, niceness), niceness, job, args)
            except (TimeoutError, BrokenExecutor):
                raise Busy from None

    async def _run_in(
        self, process: ProcessPoolExecutor, niceness: int, job: Callable[..., ResultT], args: Any
    ) -> ResultT:
        is_sound = True
        self._busy.add(process)
        try:
            return await asyncio.get_running_loop().run_in_executor(process, job, *args)
        except (BrokenExecutor, asyncio.CancelledError):
            is_sound = False
            raise
        finally:
            self._busy.discard(process)
            if is_sound:
                self._put_back(niceness, process)
            else:
                stop_now(process)

    def _take_idle(self, niceness: int) -> ProcessPoolExecutor:
        """The one that was used last, so that any others run out their idle time."""
        process, exit_timer = self._idle[niceness].popitem()
        exit_timer.cancel()
        return process

    def _put_back(self, niceness: int, process: ProcessPoolExecutor) -> None:
        loop, seconds = asyncio.get_running_loop(), self._settings.idle_worker_after
        self._idle[niceness][process] = loop.call_later(seconds, self._let_go, niceness, process)

    def _let_go(self, niceness: int, process: ProcessPoolExecutor) -> None:
        del self._idle[niceness][process]
        stop_now(process)

    def close(self) -> None:
        for task in self._running:
            task.cancel()
        idle = {process: timer for timers in self._idle.values() for process, timer in timers.items()}
        self._idle.clear()
        for timer in idle.values():
            timer.cancel()
        for process in (*self._busy, *idle):
            stop_before_exit(process)
