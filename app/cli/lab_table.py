"""A lab result in a terminal: what changed most, the figures that differed, and then the rest."""

from typing import TYPE_CHECKING

from engine.entries import Json

if TYPE_CHECKING:
    from rich.table import Table


def print_result(result: Json) -> None:
    from rich.console import Console

    console = Console(markup=False, highlight=False)
    console.print(result["title"], style="bold")
    console.print(_plain(" ".join(filter(None, [result["headline"], result["style_result"]]))))
    console.print(f"\n{result['setting']} Seed {result['seed']}.")
    plots, leading = result["plots"], result["leading"]
    if leading:
        console.print("", _table([plots[place] for place in leading]))
    if rest := [plot for place, plot in enumerate(plots) if place not in leading]:
        console.print("\nFigures that did not differ\n", style="bold")
        console.print(_table(rest), style="dim")


def _table(plots: list[Json]) -> "Table":
    from rich import box
    from rich.table import Column, Table

    headings = ("Metric and rules", "Mean (95% interval)", "Difference")
    columns = (Column(heading, overflow="fold") for heading in headings)
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for chart in (chart for plot in plots for chart in plot["charts"]):
        table.add_row(chart["title"], style="bold")
        for point in chart["points"]:
            table.add_row(f"  {point['label']}", _plain(point["text"]), _plain(point["difference"] or ""))
    return table


def _plain(text: str) -> str:
    """A hyphen for the minus sign, which not every terminal's encoding has."""
    return text.replace("−", "-")
