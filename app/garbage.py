"""Collecting garbage without stopping every table.

Each move replaces some of a room's objects with others that live until the next. Python takes that for
growth, and answers with pauses that reach seconds on a full server, though they find almost nothing.
"""

import asyncio
import gc
import time

GLANCE_EVERY = 0.1  # seconds: often enough that the new objects are still in the processor's cache


async def collect_garbage(in_full_every: float) -> None:
    """Look at each object once while it is new, and at all of them only now and then."""
    gc.disable()
    in_full_at = time.monotonic() + in_full_every
    try:
        while True:
            if time.monotonic() >= in_full_at:
                in_full_at = time.monotonic() + in_full_every
                gc.unfreeze()
                gc.collect()
            else:
                gc.collect(generation=0)
            gc.freeze()
            await asyncio.sleep(GLANCE_EVERY)
    finally:
        gc.unfreeze()
        gc.enable()
