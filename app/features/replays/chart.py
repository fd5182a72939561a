"""The course of the score, as lines for an SVG that is `WIDTH` by `HEIGHT`."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.entries import Seat
from engine.match import Match
from engine.refusals import Phrase

WIDTH, HEIGHT = 1000, 100
MOST_POINTS = 250


class ChartPoint(NamedTuple):
    """What the chart counts at one position: the score, or the part of it that shows who is ahead."""

    title: str
    counts: tuple[int, ...]  # by seat


def scores(match: Match) -> ChartPoint:
    return ChartPoint(Phrase("Score"), match.result.scores)


class Line(NamedTuple):
    seat: Seat | None  # None where the whole table has one score
    path: str
    halfway: int
    final: int


class Chart(NamedTuple):
    title: str
    low: int
    high: int
    lines: tuple[Line, ...]


def chart_of(points: Sequence[ChartPoint]) -> Chart:
    by_seat = list(zip(*(point.counts for point in points), strict=True))
    low = min(map(min, by_seat))
    high = max(low + 1, *map(max, by_seat))
    as_one = len(by_seat) > 2 and len(set(by_seat)) == 1
    lines = [
        Line(None if as_one else seat, _path(counts, low, high), counts[len(counts) // 2], counts[-1])
        for seat, counts in enumerate(by_seat[:1] if as_one else by_seat)
    ]
    return Chart(points[0].title, low, high, tuple(lines))


def _path(counts: Sequence[int], low: int, high: int) -> str:
    """A level stretch needs only its ends, and a long match is sampled."""
    last = len(counts) - 1
    steps = max(1, min(last, MOST_POINTS))
    heights = [
        round(HEIGHT * (high - counts[last * step // steps]) / (high - low), 1) for step in range(steps + 1)
    ]
    corners = [
        f"{round(WIDTH * step / steps)} {height:g}"
        for step, height in enumerate(heights)
        if step in (0, steps) or not heights[step - 1] == height == heights[step + 1]
    ]
    return "M" + " ".join(corners)
