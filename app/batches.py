"""Many numbered matches, played on several cores and handed back in order."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from time import perf_counter
from typing import TypeVar

OutcomeT = TypeVar("OutcomeT")

# Long enough to hide the cost of a message, and short enough to keep a progress bar moving.
BATCH_SECONDS = 0.05
BATCHES_AHEAD = 4  # for each worker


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
