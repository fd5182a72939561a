"""A figure with its 95% interval, and how it is written."""

import math
from typing import Literal, NamedTuple, TypeAlias

# A share is written as a percentage, and the gap between two shares in percentage points.
Unit: TypeAlias = Literal["number", "gap", "share", "share_gap"]


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float
    unit: Unit = "number"

    def above(self, value: float) -> bool:
        return self.low > value

    def below(self, value: float) -> bool:
        return self.high < value

    def holds(self, value: float) -> bool:
        return self.low <= value <= self.high

    def within(self, reach: float, of: float = 0) -> bool:
        """Whether the whole interval is this close to a value: the way to show that an effect is small."""
        return self.above(of - reach) and self.below(of + reach)

    @property
    def scale(self) -> int:
        return 100 if self.unit in ("share", "share_gap") else 1

    @property
    def figure(self) -> str:
        return self._written(self.mean) + {"share": "%", "share_gap": " points"}.get(self.unit, "")

    @property
    def interval(self) -> str:
        return f"{self._written(self.low)} to {self._written(self.high)}"

    def __str__(self) -> str:
        return f"{self.figure} ({self.interval})"

    def to_json(self) -> dict[str, float]:
        return {"mean": self.mean, "low": self.low, "high": self.high}

    def _written(self, value: float) -> str:
        """With just the decimals that the interval's width can bear."""
        width = (self.high - self.low) * self.scale
        decimals = min(3, max(1, math.ceil(-math.log10(width / 3)))) if width > 1e-9 else 1
        rounded = round(value * self.scale, decimals)
        sign = "−" if rounded < 0 else "+" if rounded > 0 and self.unit in ("gap", "share_gap") else ""
        return f"{sign}{abs(rounded):.{decimals}f}"
