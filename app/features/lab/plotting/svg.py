"""Charts drawn as SVG: narrow enough to read on a phone, and the same bytes for the same figures."""

import io
import re
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any, TypeAlias

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from app.features.lab.plotting.charts import Chart, Point
from app.features.lab.plotting.layout import MARGIN, TEXT_LINE, TITLE, WIDTH, caption_lines, heights_of

PANEL, INK, MUTED, GRID = "#152436", "#f4f7fa", "#bccbd8", "#2b3d52"
GOLD, BLUE = "#ffca4a", "#8fd3ff"
LOOKS = ((GOLD, "o"), (BLUE, "s"), ("#b5eea0", "^"), ("#f8b4d6", "D"), ("#e3e8ee", "v"))
Looks: TypeAlias = Mapping[str, tuple[str, str]]  # a colour and a marker for each series


def draw(charts: Sequence[Chart]) -> str:
    """One picture, with the charts above one another."""
    style: dict[Any, Any] = {
        "svg.fonttype": "none",
        "svg.hashsalt": "cardtable",
        "font.size": 10,
        "text.color": INK,
        "text.parse_math": False,
    }
    with rc_context(style):
        heights = [sum(heights_of(chart)) for chart in charts]
        figure = Figure(figsize=(WIDTH, sum(heights)), facecolor=PANEL)
        top = sum(heights)
        series = dict.fromkeys(name for chart in charts if chart.shape == "lines" for name in chart.series)
        # A lone line is blue, since gold would read as a difference.
        looks = dict(zip(series, cycle(LOOKS))) | {"": (BLUE, "o")}
        for chart, height in zip(charts, heights, strict=True):
            _draw_chart(figure, chart, top, looks)
            top -= height
        picture = io.StringIO()
        figure.savefig(picture, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
    return _without_css(picture.getvalue())


def _draw_chart(figure: Figure, chart: Chart, top: float, looks: Looks) -> None:
    heading, plotted, _ = heights_of(chart)
    inches, whole = figure.dpi_scale_trans, figure.get_figheight()
    figure.text(MARGIN, top - TITLE + 0.08, chart.title, transform=inches, size=12, weight="bold")
    for number, line in enumerate(caption_lines(chart), 1):
        figure.text(
            MARGIN, top - TITLE + 0.05 - number * TEXT_LINE, line, transform=inches, size=9.5, c=MUTED
        )
    left = MARGIN if chart.shape == "rows" else MARGIN + 0.42
    box = (left / WIDTH, (top - heading - plotted) / whole, (WIDTH - left - MARGIN) / WIDTH, plotted / whole)
    axes = figure.add_axes(box, facecolor=PANEL)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0, pad=5, labelsize=9.5, labelcolor=MUTED)
    if chart.shape == "rows":
        _draw_rows(axes, chart)
    else:
        _draw_lines(axes, chart, looks)

    measured = axes.xaxis if chart.shape == "rows" else axes.yaxis
    unit = chart.points[0].estimate.unit
    measured.set_major_locator(MaxNLocator(6 if chart.shape == "lines" else 5, steps=[1, 2, 2.5, 5, 10]))
    measured.set_major_formatter(
        FuncFormatter(lambda value, _: f"{round(value, 6) + 0:g}{'%' * (unit == 'share')}".replace("-", "−"))
    )


def _scaled(point: Point) -> tuple[float, float, float]:
    mean, low, high, _ = point.estimate
    scale = point.estimate.scale
    return mean * scale, low * scale, high * scale


def _limits(chart: Chart) -> tuple[float, float]:
    ends = [end for point in chart.points for end in _scaled(point)]
    if chart.par is not None:
        ends.append(chart.par * chart.points[0].estimate.scale)
    spare = (max(ends) - min(ends)) * 0.07 or 0.9
    return min(ends) - spare, max(ends) + spare


def _draw_rows(axes: Axes, chart: Chart) -> None:
    """Each row is a line of text, and under it a track with the estimate and its interval."""
    edge = axes.get_yaxis_transform()
    for row, point in enumerate(chart.points):
        mean, low, high = _scaled(point)
        track, words = row + 0.76, row + 0.42
        colour = GOLD if _stands_out(point, chart) else BLUE
        axes.axhline(track, color=GRID, linewidth=1)
        if chart.par is not None:
            par = chart.par * point.estimate.scale
            axes.plot([par, par], [track - 0.17, track + 0.17], color=MUTED, linewidth=1.2)
        axes.plot([low, high], [track, track], color=colour, linewidth=6, alpha=0.45, solid_capstyle="butt")
        axes.plot([mean], [track], "o", color=colour, markersize=6.5)
        axes.text(0, words, point.label, transform=edge)
        figure = point.estimate.figure + (f"  ({point.gap.figure})" if point.gap else "")
        axes.text(1, words, figure, transform=edge, ha="right", color=colour, weight="bold")
    axes.set(xlim=_limits(chart), ylim=(len(chart.points), 0), yticks=[])
    axes.tick_params(axis="x", length=3, color=MUTED)


def _stands_out(point: Point, chart: Chart) -> bool:
    """Whether the interval rules out "no difference": from the baseline if there is one, or else from par."""
    if point.differs is not None:
        return point.differs
    if any(each.gap for each in chart.points):
        return point.gap is not None and not point.gap.holds(0)
    return chart.par is not None and not point.estimate.holds(chart.par)


def _draw_lines(axes: Axes, chart: Chart, looks: Looks) -> None:
    for series in chart.series:
        colour, marker = looks[series]
        points = [point for point in chart.points if point.series == series]
        across = [float(point.label) for point in points]
        means, lows, highs = zip(*map(_scaled, points), strict=True)
        axes.fill_between(across, lows, highs, color=colour, alpha=0.25, linewidth=0)
        axes.plot(across, means, color=colour, marker=marker, markersize=4.5, linewidth=1.6, label=series)
    if chart.par is not None:
        axes.axhline(chart.par * chart.points[0].estimate.scale, color=MUTED, linewidth=1, dashes=(3, 3))
    axes.set(ylim=_limits(chart), axisbelow=True)
    axes.grid(axis="y", color=GRID)
    axes.xaxis.set_major_locator(MaxNLocator(7, integer=True, steps=[1, 2, 5, 10]))
    axes.set_xlabel(chart.across, color=MUTED, size=9.5, labelpad=3)
    if any(chart.series):
        axes.legend(
            loc="upper left",
            bbox_to_anchor=(-0.15, -0.22),
            ncols=2,
            frameon=False,
            fontsize=9.5,
            columnspacing=1,
        )


def _without_css(svg: str) -> str:
    """Matplotlib writes `style` attributes, which a strict content security policy may drop."""

    def as_attributes(style: re.Match[str]) -> str:
        rules = dict(rule.split(": ", 1) for rule in style[1].split("; "))
        if "font-family" in rules:
            rules["font-family"] = "system-ui, 'Segoe UI', Roboto, 'Liberation Sans', sans-serif"
        return " ".join(f'{name}="{value}"' for name, value in rules.items())

    svg = re.sub(r"<style.*?</style>", "", svg[svg.index("<svg") :], flags=re.DOTALL)
    return re.sub(r"\s*\n\s*", " ", re.sub(r'style="([^"]*)"', as_attributes, svg)).strip() + "\n"
