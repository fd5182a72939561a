"""Many numbered matches, played on several cores and handed back in order."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from time import perf_counter, sleep
from typing import TypeVar

from app.server.processes import possible_workers, stop_before_exit, worker_pool

OutcomeT = TypeVar("OutcomeT")

# Long enough to hide the cost of a message, and short enough to keep a progress bar moving.
BATCH_SECONDS = 0.2
BATCHES_AHEAD = 4  # for each worker
PID_REPORT_SECONDS = 0.01


@contextmanager
def ready_pool(workers: int, play: Callable[..., object]) -> Iterator[ProcessPoolExecutor | None]:
    """A pool whose workers have all started and loaded `play`, or None if one process will do."""
    if workers == 1:
        yield None
        return
    pool = worker_pool(workers := possible_workers(workers))
    try:
        ready: set[int] = set()
        while len(ready) < workers:
            with _interrupts_held():
                reports = [pool.submit(_report_pid, play) for _ in range(workers)]
            ready.update(report.result() for report in reports)
        yield pool
    finally:
        stop_before_exit(pool)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers inherit this, so Ctrl-C cannot make one that is still loading print a traceback."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _report_pid(play: object) -> int:
    """Unpickling `play` makes the worker import what it will need."""
    sleep(PID_REPORT_SECONDS)  # so that one quick worker does not answer for all
    return os.getpid()


def in_order(
    play: Callable[[int], OutcomeT], count: int, pool: ProcessPoolExecutor | None, workers: int
) -> Iterator[OutcomeT]:
    """`play(0)` to `play(count - 1)`. Only a few batches are held at a time, however many there are.

    `play` and its outcomes must pickle. Without a pool it runs in this process.
    """
    if pool is None:
        yield from map(play, range(count))
        return
    pending: deque[Future[tuple[list[OutcomeT], float]]] = deque()
    begun, size = 0, 1
    while pending or begun < count:
        while begun < count and len(pending) < workers * BATCHES_AHEAD:
            # Batches shrink towards the end, so that no worker is left with the last long one.
            end = begun + max(1, min(size, (count - begun) // (2 * workers)))
            pending.append(pool.submit(_play_batch, play, range(begun, end)))
            begun = end
        outcomes, seconds = pending.popleft().result()
        size = int(BATCH_SECONDS * len(outcomes) / max(seconds, 1e-4))
        yield from outcomes


def _play_batch(play: Callable[[int], OutcomeT], numbers: range) -> tuple[list[OutcomeT], float]:
    began = perf_counter()
    outcomes = [play(number) for number in numbers]
    return outcomes, perf_counter() - began
