"""Collecting garbage without stopping every table.

Each move replaces some of a room's objects with others that live until the next. Python takes that for
growth, and answers with pauses that reach a second on a full server, though they find almost nothing.
So only new objects are collected often. Rooms and connections break their own cycles when they end.
"""

import asyncio
import gc
import logging
import sys
from collections.abc import Callable
from time import monotonic

log = logging.getLogger("cardtable.server")

LOOK_EVERY = 0.1  # seconds
# Most new objects are freed by their room's next move, so it pays to wait; but not until many have piled up.
LOOKS_A_COLLECTION, MOST_NEW_OBJECTS = 12, 20_000
COLLECTIONS_BETWEEN_HEAP_CHECKS = 3  # counting the heap's blocks takes a millisecond or so
# Up to this many blocks beyond those of the start, a full collection takes a few hundredths of a second.
SMALL_HEAP = 200_000
# A heap that has grown this many times over, with no more connections than before, must hold old cycles.
MOST_GROWTH = 3


async def collect_garbage(in_full_every: float, connections: Callable[[], int]) -> None:
    gc.disable()
    gc.freeze()  # the modules and templates, which are most of a quiet server's heap
    at_start = at_peak = sys.getallocatedblocks()
    most_connections, full_due = 0, monotonic() + in_full_every
    try:
        while True:
            for _ in range(COLLECTIONS_BETWEEN_HEAP_CHECKS):
                await _collect_new_objects()
            blocks = sys.getallocatedblocks()
            if connections() > most_connections:
                most_connections, at_peak = connections(), max(at_peak, blocks)
            if blocks > MOST_GROWTH * at_peak:
                _collect_overgrown_heap()
                at_peak = max(at_peak, sys.getallocatedblocks())
            elif monotonic() >= full_due and blocks - at_start < SMALL_HEAP:
                gc.collect()
                full_due = monotonic() + in_full_every
    finally:
        gc.unfreeze()
        gc.enable()


async def _collect_new_objects() -> None:
    for _ in range(LOOKS_A_COLLECTION):
        await asyncio.sleep(LOOK_EVERY)
        if gc.get_count()[0] > MOST_NEW_OBJECTS:
            break
    gc.collect(generation=0)


def _collect_overgrown_heap() -> None:
    began, freed = monotonic(), gc.collect()
    log.warning(
        "The heap had grown. Freeing %d objects paused the server %.2f s.", freed, monotonic() - began
    )
