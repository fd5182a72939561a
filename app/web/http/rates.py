"""Counting against a limit, in fixed windows of time.

The `limits` package goes by the system's clock, and starts a thread to tidy up after nearly every hit.
"""

import math
from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass
from time import monotonic

from app.errors import TooMany


@dataclass(slots=True)
class _Window:
    ends_at: float
    used: int = 0


class Allowance:
    """So much for each visitor in a window, which begins with their first use."""

    def __init__(self, most: float, seconds: float) -> None:
        self._most, self._seconds = most, seconds
        self._windows: OrderedDict[Hashable, _Window] = OrderedDict()  # the first to end first

    def take(self, who: Hashable, amount: int = 1) -> bool:
        """False, and nothing is taken, if not that much is left."""
        window, now = self._windows.get(who), monotonic()
        if window is None or window.ends_at <= now:
            while self._windows and next(iter(self._windows.values())).ends_at <= now:
                self._windows.popitem(last=False)
            window = self._windows[who] = _Window(now + self._seconds)
        if window.used + amount > self._most:
            return False
        window.used += amount
        return True

    def seconds_until_more(self, who: Hashable) -> float:
        """0 while anything is left."""
        window = self._windows.get(who)
        return self.seconds_left(who) if window and window.used >= self._most else 0

    def seconds_left(self, who: Hashable) -> float:
        return max(0, self._windows[who].ends_at - monotonic())


class Rate:
    """An allowance that refuses in words. With a `most` of None it allows everything."""

    def __init__(self, most: int | None, seconds: int, code: str, sentence: str) -> None:
        self._allowance = Allowance(most or math.inf, seconds)
        self._most, self._code, self._sentence = most, code, sentence

    def count(self, who: Hashable, amount: int = 1) -> None:
        """Raises `TooMany` past the limit."""
        if not self._allowance.take(who, amount):
            raise self._refusal(who)

    def require_room(self, who: Hashable) -> None:
        """Raises `TooMany` if the limit has been reached, without counting."""
        if self._allowance.seconds_until_more(who):
            raise self._refusal(who)

    def _refusal(self, who: Hashable) -> TooMany:
        return TooMany(
            self._code, self._sentence, max(1, math.ceil(self._allowance.seconds_left(who))), most=self._most
        )
