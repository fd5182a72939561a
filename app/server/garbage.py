"""Collecting garbage without stopping every table.

Each move replaces some of a room's objects with others that live until the next. Python takes that for
growth, and answers with pauses that reach seconds on a full server, though they find almost nothing.
"""

import asyncio
import gc
import itertools
import sys
import time

YOUNG_COLLECTION_EVERY = 0.1  # seconds: often enough that the new objects are still in the processor's cache
COLLECTIONS_BETWEEN_HEAP_CHECKS = 30  # counting the heap's blocks takes a millisecond or so
# A heap that has grown this many times over may be full of old cycles, and is collected early.
MOST_GROWTH = 3


async def collect_garbage(in_full_every: float) -> None:
    """Collect new objects often, freeze those that survive, and collect in full only now and then."""
    gc.disable()
    try:
        while True:
            gc.unfreeze()
            gc.collect()
            gc.freeze()
            await _collect_young_until(
                time.monotonic() + in_full_every, MOST_GROWTH * sys.getallocatedblocks()
            )
    finally:
        gc.unfreeze()
        gc.enable()


async def _collect_young_until(moment: float, most_blocks: float) -> None:
    for collections in itertools.count(1):
        await asyncio.sleep(YOUNG_COLLECTION_EVERY)
        has_grown = (
            collections % COLLECTIONS_BETWEEN_HEAP_CHECKS == 0 and sys.getallocatedblocks() > most_blocks
        )
        if has_grown or time.monotonic() >= moment:
            return
        gc.collect(generation=0)
        gc.freeze()
