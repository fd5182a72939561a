"""How much room a chart takes, so that a page can keep it free before the picture arrives."""

import textwrap
from collections.abc import Sequence

from app.features.lab.plotting.charts import Chart

# Inches.
WIDTH, MARGIN, ROW, LINES, TITLE, TEXT_LINE, TICKS = 4.2, 0.2, 0.46, 1.9, 0.44, 0.18, 0.4
LETTERS_A_LINE = 54
POINTS_AN_INCH = 72


def caption_lines(chart: Chart) -> list[str]:
    return textwrap.wrap(chart.axis, LETTERS_A_LINE)


def heights_of(chart: Chart) -> tuple[float, float, float]:
    """Of the heading, the plotted area, and what is below it."""
    heading = TITLE + TEXT_LINE * len(caption_lines(chart)) + 0.1
    if chart.shape == "rows":
        return heading, ROW * len(chart.points), TICKS
    legend_rows = (len(chart.series) + 1) // 2 if any(chart.series) else 0
    return heading, LINES, TICKS + TEXT_LINE + 0.22 * legend_rows


def size_in_points(charts: Sequence[Chart]) -> list[int]:
    height = sum(sum(heights_of(chart)) for chart in charts)
    return [round(WIDTH * POINTS_AN_INCH), round(height * POINTS_AN_INCH)]
