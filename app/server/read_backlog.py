"""Parsing large reads a slice at a time. One read can hold 40,000 frames or chunks, which take 0.4 s."""

import asyncio
from collections import deque
from collections.abc import Callable
from time import monotonic
from weakref import WeakKeyDictionary

SECONDS_AT_ONCE = 0.002


class ReadBacklog:
    """The connections that have more to parse. Each gives a function that parses one slice."""

    def __init__(self) -> None:
        self._parsers: deque[Callable[[], None]] = deque()
        self._is_due = False

    def add(self, parse_slice: Callable[[], None], is_new: bool) -> None:
        """A connection that has had its turn goes to the back."""
        if is_new:
            self._parsers.appendleft(parse_slice)
        else:
            self._parsers.append(parse_slice)
        self._schedule()

    def _schedule(self) -> None:
        if self._parsers and not self._is_due:
            self._is_due = True
            asyncio.get_running_loop().call_soon(self._parse_some)

    def _parse_some(self) -> None:
        until = monotonic() + SECONDS_AT_ONCE
        try:
            while self._parsers and monotonic() < until:
                self._parsers.popleft()()
        finally:
            self._is_due = False
            self._schedule()


_backlogs: WeakKeyDictionary[asyncio.AbstractEventLoop, ReadBacklog] = WeakKeyDictionary()


def read_backlog() -> ReadBacklog:
    return _backlogs.setdefault(asyncio.get_running_loop(), ReadBacklog())
