"""`cardtable lab`: experiments between bots."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.common import GAME_HELP, Jobs, Seed, assignments, progress_bar, unwritable
from app.cli.lab_table import print_result
from app.server.processes import core_count
from engine.refusals import Malformed, Refusal, quoted

if TYPE_CHECKING:
    from app.features.lab.studies import Samples, Study
    from app.features.lab.trials.trial import Trial

FINDINGS_SEED = 2010

lab = typer.Typer(help="Find out what a rule changes, by having bots play it.", rich_markup_mode=None)

Game = Annotated[str, typer.Argument(help=GAME_HELP)]
Players = Annotated[int | None, typer.Option(help="Seats at the table. [default: 4 in Parachute]")]
Bots = Annotated[str, typer.Option(metavar="LEVEL", help="random, easy, normal or hard.")]
Style = Annotated[str | None, typer.Option(metavar="NAME", help="A style of play for one seat, as holder.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")]
Html = Annotated[Path | None, typer.Option(metavar="FILE", help="Also write one page, with plots.")]
Rules = Annotated[
    list[str] | None, typer.Option(metavar="OPTION=VALUE", help="An option of that set, or preset=NAME.")
]


@lab.command()
def run(
    game: Game,
    vary: Annotated[str, typer.Option(metavar="OPTION", help="The option whose values are compared.")],
    games: Annotated[int, typer.Option(help="Matches for each value.")],
    values: Annotated[str, typer.Option(metavar="A,B,...", help="Only these values, and the default.")] = "",
    players: Players = None,
    bots: Bots = "normal",
    style: Style = None,
    seed: Seed = 0,
    held: Annotated[
        list[str] | None, typer.Option("--set", metavar="OPTION=VALUE", help="Hold another option here.")
    ] = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
    html: Html = None,
) -> None:
    """Vary one option on the same deals, and report every metric with a 95% interval."""
    from app.features.lab.experiments.sweeps import plan_sweep
    from app.features.lab.trials.trial import trial_of
    from app.games import load_lab

    sweep = plan_sweep(
        load_lab().find_game(game),
        vary,
        games=games,
        seed=seed,
        level=bots,
        players=players,
        held=assignments(held or []),
        values=values.split(",") if values else (),
    )
    _try(trial_of(sweep, style), jobs, as_json, html)


@lab.command()
def compare(
    game: Game,
    games: Annotated[int, typer.Option(help="Matches for each set of rules.")],
    first: Rules = None,
    second: Rules = None,
    players: Players = None,
    bots: Bots = "normal",
    style: Style = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    as_json: AsJson = False,
    html: Html = None,
) -> None:
    """Play two sets of rules on the same deals, and report how the second differs from the first."""
    from app.features.lab.rule_sets import read_rule_sets
    from app.features.lab.trials.comparison import plan_comparison
    from app.games import load_lab

    lab_game = load_lab().find_game(game)
    rule_sets = read_rule_sets(lab_game.rules, _as_fields("first", first) | _as_fields("second", second))
    comparison = plan_comparison(
        lab_game, rule_sets, games=games, seed=seed, level=bots, players=players, style=style
    )
    _try(comparison, jobs, as_json, html)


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
    from app.features.lab.experiments.report import DOCUMENT, study_of, write_report
    from app.games import load_lab

    _require_folder(out)
    samples = _play(study_of(load_lab().questions.values(), seed), jobs)
    try:
        write_report(load_lab().questions.values(), samples, out)
    except OSError as error:
        raise unwritable(error) from None
    print(f"Wrote {out / DOCUMENT} from {samples.played:,} matches.")


def _as_fields(side: str, texts: list[str] | None) -> dict[str, str]:
    """One side's flags, as the lab's form would send them."""
    fields = {}
    for text in texts or []:
        name, _, value = text.partition("=")
        if not value.strip():
            raise Malformed("bad_option", f"--{side} takes OPTION=VALUE, not {quoted(text)}.")
        fields[f"{side}.{name}"] = value
    return fields


def _try(trial: "Trial", jobs: int | None, as_json: bool, html: Path | None) -> None:
    from app.features.lab.trials.caveats import caveats_of

    if html:
        _require_folder(html.parent)
    for caveat in caveats_of(trial):
        print(f"cardtable: {caveat}", file=sys.stderr)
    samples = _play(trial.study, jobs)

    from app.features.lab.trials.summary import summarised

    result, plots = summarised(trial, samples)
    if as_json:
        print(json.dumps(result))
    else:
        print_result(result)
    if html:
        from app.features.lab.plotting.svg import draw
        from app.features.lab.standalone import standalone_page

        try:
            html.write_text(standalone_page(result, [draw(charts) for charts in plots]), encoding="utf-8")
        except OSError as error:
            raise unwritable(error) from None


def _require_folder(path: Path) -> None:
    """Checked before the matches are played, so that a slip does not cost the run."""
    if not path.is_dir():
        raise Refusal("unwritable_file", f"There is no folder {path}.")


def _play(study: "Study", jobs: int | None) -> "Samples":
    from app.features.lab.studies import play_study
    from app.features.lab.timing import playing_seconds, roughly

    jobs = jobs or core_count()
    if sys.stderr.isatty():
        seconds = playing_seconds(study) / min(jobs, core_count())
        print(f"This should take about {roughly(seconds)}.", file=sys.stderr)
    with progress_bar(study.matches) as advance:
        return play_study(study, jobs, advance)
