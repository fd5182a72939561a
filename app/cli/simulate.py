"""`cardtable simulate`: play bots against each other."""

import json
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.common import GAME_HELP, Jobs, Seed, assignments, progress_bar, unwritable
from app.server.workers import core_count
from engine.entries import Json
from engine.refusals import Refusal

if TYPE_CHECKING:
    from app.lab.simulation import Simulation


def simulate(
    game: Annotated[str, typer.Argument(help=GAME_HELP)],
    bots: Annotated[
        str, typer.Option(metavar="LEVEL,LEVEL,...", help="One for each seat: random, easy, normal or hard.")
    ],
    games: Annotated[int, typer.Option(min=1, help="How many matches to play.")],
    seed: Seed = 0,
    options: Annotated[
        list[str] | None, typer.Option("--set", metavar="OPTION=VALUE", help="Change an option of the game.")
    ] = None,
    jobs: Jobs = None,
    records: Annotated[Path | None, typer.Option(metavar="FILE", help="Write each match as a line.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")] = False,
) -> None:
    """Play bots against each other, and report each seat's mean score and share of the wins."""
    from app.lab.simulation import plan_simulation

    simulation = plan_simulation(game, bots.split(","), assignments(options or []), seed, bool(records))
    workers = min(jobs or core_count(), games)
    if records:
        try:
            with records.open("w", encoding="utf-8", newline="\n") as file:
                summary = _run(simulation, games, workers, file.write)
        except OSError as error:
            error.filename = error.filename or records
            raise unwritable(error) from None
    else:
        summary = _run(simulation, games, workers, lambda record: None)
    print(json.dumps(summary) if as_json else _in_words(summary))


def _run(simulation: "Simulation", games: int, workers: int, keep: Callable[[str], object]) -> Json:
    from concurrent.futures import BrokenExecutor

    from app.lab.simulation import Totals
    from app.server.batches import in_order, ready_pool

    totals = Totals(len(simulation.levels))
    try:
        with ready_pool(workers, simulation.play) as pool, progress_bar(games) as advance:
            began = perf_counter()
            for played in in_order(simulation.play, games, pool, workers):
                totals.add(played)
                keep(played.record)
                advance()
            seconds = perf_counter() - began
    except BrokenExecutor:
        raise Refusal("worker_lost", f"A worker process was ended after {totals.games:,} matches.") from None
    return {
        "game": simulation.game_id,
        "bots": simulation.levels,
        "seed": simulation.seed,
        "games": totals.games,
        "moves": totals.moves,
        "seconds": seconds,
        "mean_scores": [score / games for score in totals.scores],
        "win_shares": [wins / games for wins in totals.wins],
    }


def _in_words(summary: Json) -> str:
    games, moves, seconds = summary["games"], summary["moves"], summary["seconds"]
    seats = enumerate(zip(summary["bots"], summary["mean_scores"], summary["win_shares"], strict=True))
    return "\n".join(
        [
            "Seat  Bot     Mean score    Wins",
            *(f"{seat:>4}  {level:<6}  {score:>10.1f}  {wins:>6.1%}" for seat, (level, score, wins) in seats),
            f"{games:,} {'match' if games == 1 else 'matches'} and {moves:,} moves in {seconds:.2f} s.",
        ]
    )
