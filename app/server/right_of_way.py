"""People's moves go before all other work on the loop, which waits where it can until they are shown."""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import partial
from weakref import WeakKeyDictionary

# Where moves never cease, other work waits this long, and then has as long without waiting.
LONGEST_HOLD = 0.06
LONG_LINE = 16


class RightOfWay:
    def __init__(self) -> None:
        self.is_held = False
        self.moves = 0
        self._waiting: deque[Callable[[], object]] = deque()
        self._is_resuming = False
        self._timer: asyncio.TimerHandle | None = None

    def __enter__(self) -> None:
        """For as long as a move is on its way."""
        self.moves += 1
        if self._timer is None:
            self._hold_if_needed()

    def __exit__(self, *_: object) -> None:
        self.moves -= 1
        if self.is_held and self._timer and not self.moves:
            self._timer.cancel()
            self._timer = None
            self._release()

    async def give_way(self) -> None:
        if self.is_held:
            await self.take_turn()

    async def take_turn(self) -> None:
        """For a costly piece of work. One goes in each turn of the loop, so a move waits for one at most."""
        turn: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.call_in_turn(partial(_resolve, turn))
        await turn

    def call_in_turn(self, work: Callable[[], object]) -> None:
        self._waiting.append(work)
        self._resume()

    def _hold_if_needed(self) -> None:
        self.is_held = self.moves > 0
        loop = asyncio.get_running_loop()
        self._timer = loop.call_later(LONGEST_HOLD, self._let_others_through) if self.is_held else None

    def _let_others_through(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(LONGEST_HOLD, self._hold_if_needed)
        self._release()

    def _release(self) -> None:
        self.is_held = False
        self._resume()

    def _resume(self) -> None:
        if self._waiting and not (self.is_held or self._is_resuming):
            self._is_resuming = True
            asyncio.get_running_loop().call_soon(self._resume_some)

    def _resume_some(self) -> None:
        """More at once from a long line, which would otherwise never end on a loop that is full."""
        try:
            for _ in range(0 if self.is_held else 1 + len(self._waiting) // LONG_LINE):
                self._waiting.popleft()()
        finally:
            self._is_resuming = False
            self._resume()


def _resolve(turn: asyncio.Future[None]) -> None:
    if not turn.done():
        turn.set_result(None)


_by_loop: WeakKeyDictionary[asyncio.AbstractEventLoop, RightOfWay] = WeakKeyDictionary()


def right_of_way() -> RightOfWay:
    loop = asyncio.get_running_loop()
    return _by_loop.get(loop) or _by_loop.setdefault(loop, RightOfWay())
