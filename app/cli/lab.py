"""`cardtable lab`: experiments between bots."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.common import GAME_HELP, Jobs, Seed, assignments, progress_bar, unwritable
from app.server.workers import core_count
from engine.entries import Json
from engine.refusals import Refusal

if TYPE_CHECKING:
    from app.lab.studies import Samples, Study

FINDINGS_SEED = 2010

lab = typer.Typer(help="Find out what a rule changes, by having bots play it.", rich_markup_mode=None)


@lab.command()
def run(
    game: Annotated[str, typer.Argument(help=GAME_HELP)],
    vary: Annotated[str, typer.Option(metavar="OPTION", help="The option whose values are compared.")],
    games: Annotated[int, typer.Option(help="Matches for each value.")],
    values: Annotated[str, typer.Option(metavar="A,B,...", help="Only these values, and the default.")] = "",
    players: Annotated[int | None, typer.Option(help="Seats at the table. [default: 4 in Parachute]")] = None,
    bots: Annotated[str, typer.Option(metavar="LEVEL", help="random, easy, normal or hard.")] = "normal",
    seed: Seed = 0,
    held: Annotated[
        list[str] | None, typer.Option("--set", metavar="OPTION=VALUE", help="Hold another option here.")
    ] = None,
    jobs: Jobs = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write one page, with plots.")
    ] = None,
) -> None:
    """Vary one option on the same deals, and report every metric with a 95% interval."""
    from app.games import LAB
    from app.lab.experiments.sweeps import plan_sweep

    sweep = plan_sweep(
        LAB.find_game(game),
        vary,
        games=games,
        seed=seed,
        level=bots,
        players=players,
        held=assignments(held or []),
        values=values.split(",") if values else (),
    )
    if html:
        _require_folder(html.parent)
    samples = _play(sweep.study, jobs)

    from app.lab.experiments.results import outcome

    result, plots = outcome(sweep, samples)
    if as_json:
        print(json.dumps(result))
    else:
        _print_table(result)
    if html:
        from app.lab.plotting.svg import draw
        from app.web.lab.standalone import standalone_page

        try:
            html.write_text(standalone_page(result, [draw(charts) for charts in plots]), encoding="utf-8")
        except OSError as error:
            raise unwritable(error) from None


@lab.command()
def report(
    seed: Seed = FINDINGS_SEED,
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="The root of a checkout, or any folder.")
    ] = Path(),
    jobs: Jobs = None,
) -> None:
    """Answer the designers' questions again, in docs/findings.md and static/findings/.

    Writes nothing, and says why, if the figures no longer bear out a written answer.
    """
    from app.games import LAB
    from app.lab.experiments.report import DOCUMENT, study_of, write_report

    _require_folder(out)
    samples = _play(study_of(LAB.questions.values(), seed), jobs)
    try:
        write_report(LAB.questions.values(), samples, out)
    except OSError as error:
        raise unwritable(error) from None
    print(f"Wrote {out / DOCUMENT} from {samples.played:,} matches.")


def _require_folder(path: Path) -> None:
    """Checked before the matches are played, so that a slip does not cost the run."""
    if not path.is_dir():
        raise Refusal("unwritable_file", f"There is no folder {path}.")


def _play(study: "Study", jobs: int | None) -> "Samples":
    from app.lab.studies import play_study

    with progress_bar(study.matches) as advance:
        return play_study(study, jobs or core_count(), advance)


def _print_table(result: Json) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    headings = ("Metric and value", "Mean (95% interval)", "Against the default")
    columns = (Column(heading, overflow="fold") for heading in headings)
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for chart in (chart for plot in result["plots"] for chart in plot["charts"]):
        table.add_row(chart["title"], style="bold")
        for point in chart["points"]:
            # A hyphen for the minus sign, which not every terminal's encoding has.
            figures = ((text or "").replace("−", "-") for text in (point["text"], point["difference"]))
            table.add_row(f"  {point['label']}", *figures)
    console = Console(markup=False, highlight=False)
    console.print(result["title"], style="bold")
    console.print(f"{result['setting']} Seed {result['seed']}.\n")
    console.print(table)
