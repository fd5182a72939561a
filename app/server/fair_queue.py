"""A few places for costly work, shared evenly between those who want one."""

import asyncio
import math
from collections import OrderedDict, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from app.errors import Busy


class FairQueue:
    """Each address has a lane, and the lanes take turns.

    `newest_first` is for clients that give up. Served oldest first, each would get its turn just as it left.
    """

    def __init__(self, places: int, most_waiting: float = math.inf, newest_first: bool = False) -> None:
        self._free, self._most_waiting, self._newest_first = places, most_waiting, newest_first
        self._lanes: OrderedDict[str, deque[asyncio.Future[None]]] = OrderedDict()
        self._waiting = 0

    def waiting(self, address: str) -> int:
        return len(self._lanes.get(address, ()))

    @asynccontextmanager
    async def turn(self, address: str) -> AsyncIterator[None]:
        """Raises `Busy` if too many wait, and this one is the furthest from its turn."""
        if self._free:
            self._free -= 1
        else:
            await self._wait(address)
        try:
            yield
        finally:
            self._pass_on()

    async def _wait(self, address: str) -> None:
        called: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        if address not in self._lanes:
            self._lanes[address] = deque()
            self._lanes.move_to_end(address, last=not self._newest_first)
        self._lanes[address].append(called)
        self._waiting += 1
        if self._waiting > self._most_waiting:
            last = self._take(next(reversed(self._lanes)), newest=not self._newest_first)
            if not last.done():
                last.set_exception(Busy())
        try:
            await called
        except asyncio.CancelledError:
            if called.done() and not called.cancelled() and not called.exception():
                self._pass_on()
            raise

    def _pass_on(self) -> None:
        while self._lanes:
            address = next(iter(self._lanes))
            self._lanes.move_to_end(address)
            called = self._take(address, newest=self._newest_first)
            if not called.done():
                called.set_result(None)
                return
        self._free += 1

    def _take(self, address: str, newest: bool) -> asyncio.Future[None]:
        lane = self._lanes[address]
        if len(lane) == 1:
            del self._lanes[address]
        self._waiting -= 1
        return lane.pop() if newest else lane.popleft()
