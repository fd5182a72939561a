"""Sharing the event loop. A visitor with much to do does one piece at a time, and rests for as long."""

import asyncio
from collections.abc import AsyncIterator, Hashable, Iterable
from time import monotonic
from typing import TypeVar
from weakref import WeakValueDictionary

from app.server.right_of_way import right_of_way

ItemT = TypeVar("ItemT")

SLICE_SECONDS = 0.004
# A loop that is slow through others' work must not make a visitor rest ever longer.
LONGEST_REST = 0.02


class _Lane:
    def __init__(self) -> None:
        self._first_in_line = asyncio.Lock()
        self.resumed_at = monotonic()

    async def rest(self) -> None:
        async with self._first_in_line:
            await asyncio.sleep(min(monotonic() - self.resumed_at, LONGEST_REST))
            await right_of_way().take_turn()
            self.resumed_at = monotonic()


class Pacer:
    def __init__(self) -> None:
        self._lanes: WeakValueDictionary[Hashable, _Lane] = WeakValueDictionary()

    async def wait(self, who: Hashable) -> None:
        """Return when the visitor's earlier pieces have been done, and the loop has had a rest from them."""
        await self._lanes.setdefault(who, _Lane()).rest()

    async def in_slices(self, who: Hashable, items: Iterable[ItemT]) -> AsyncIterator[ItemT]:
        """The items, with a rest whenever making and using them has taken a few milliseconds."""
        lane, began = self._lanes.setdefault(who, _Lane()), monotonic()
        for item in items:
            yield item
            if monotonic() - began > SLICE_SECONDS:
                await lane.rest()
                began = monotonic()

    async def finish(self, who: Hashable, steps: Iterable[object]) -> None:
        """Run a generator to its end, in slices."""
        async for _ in self.in_slices(who, steps):
            pass
