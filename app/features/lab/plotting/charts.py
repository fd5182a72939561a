"""What a plot shows, apart from how it is drawn. Tables and pictures are both made from this."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from app.features.lab.stats.estimates import Estimate


class Point(NamedTuple):
    label: str
    estimate: Estimate
    series: str = ""
    gap: Estimate | None = None  # from the chart's baseline, on the same deals
    differs: bool | None = None  # where a stricter test than the gap's own interval has decided


class Chart(NamedTuple):
    title: str
    axis: str  # what the figures are
    points: Sequence[Point]
    par: float | None = None  # the figure that would mean "no effect"
    shape: Literal["rows", "lines"] = "rows"
    across: str = ""  # for lines: what the labels, which are then numbers, count

    @property
    def series(self) -> list[str]:
        return list(dict.fromkeys(point.series for point in self.points))

    def to_json(self) -> dict[str, Any]:
        points = [
            {
                "label": ", ".join(filter(None, [point.series, self._label(point)])),
                **point.estimate.to_json(),
                "text": str(point.estimate),
                "difference": point.gap and str(point.gap),
            }
            for point in self.points
        ]
        return {"title": self.title, "axis": self.axis, "points": points}

    def _label(self, point: Point) -> str:
        return f"{point.label} {self.across.lower()}" if point.series else point.label


def rows(title: str, axis: str, estimates: Mapping[str, Estimate], par: float | None = None) -> Chart:
    return Chart(title, axis, [Point(label, estimate) for label, estimate in estimates.items()], par)
