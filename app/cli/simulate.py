"""`cardtable simulate`: play bots against each other."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.common import GAME_HELP, Jobs, Options, Seed, assignments, unwritable
from engine.entries import Json

if TYPE_CHECKING:
    from app.features.lab.simulation import Simulation, Totals


def simulate(
    game: Annotated[str, typer.Argument(help=GAME_HELP)],
    bots: Annotated[
        str,
        typer.Option(
            metavar="LEVEL,LEVEL,...",
            help="One for each seat: random, easy, normal, hard or your own FILE.py.",
        ),
    ],
    games: Annotated[int, typer.Option(min=1, help="How many matches to play.")],
    seed: Seed = 0,
    options: Options = None,
    jobs: Jobs = None,
    records: Annotated[Path | None, typer.Option(metavar="FILE", help="Write each match as a line.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")] = False,
) -> None:
    """Play bots against each other, and report each seat's mean score and share of the wins.

    Seats stay as given, and a seat can matter more than its bot. To rank bots, use `cardtable arena`.
    """
    simulation = _plan(game, bots, assignments(options or []), seed, bool(records))
    if records:
        try:
            with records.open("w", encoding="utf-8", newline="\n") as file:
                totals, seconds = _run(simulation, games, jobs, file.write)
        except OSError as error:
            error.filename = error.filename or records
            raise unwritable(error) from None
    else:
        totals, seconds = _run(simulation, games, jobs, lambda record: None)
    if as_json:
        print(json.dumps(_summary(simulation, totals, seconds)))
    else:
        print(_in_words(simulation, totals, seconds))


def _plan(game: str, bots: str, options: dict[str, str], seed: int, with_records: bool) -> "Simulation":
    from app.cli.bot_matches import check_files, player_named
    from app.features.lab.simulation import plan_simulation

    players = [player_named(label.strip()) for label in bots.split(",")]
    simulation = plan_simulation(game, players, options, seed, with_records)
    check_files(players)  # now, so that a broken file costs no earlier records
    return simulation


def _run(
    simulation: "Simulation", games: int, jobs: int | None, keep: Callable[[str], object]
) -> tuple["Totals", float]:
    from app.cli.bot_matches import play_all
    from app.features.lab.simulation import Played, Totals
    from app.own_bots.simulated import play_or_fault

    totals = Totals(len(simulation.players))

    def take(played: Played) -> None:
        totals.add(played)
        keep(played.record)

    return totals, play_all(partial(play_or_fault, simulation), games, jobs, take)


def _summary(simulation: "Simulation", totals: "Totals", seconds: float) -> Json:
    seats = [totals.of_seat(seat) for seat in range(len(simulation.players))]
    return {
        "game": simulation.game_id,
        "bots": [player.label for player in simulation.players],
        "seed": simulation.seed,
        "games": totals.games,
        "moves": totals.moves,
        "seconds": seconds,
        "mean_scores": [seat.mean_score for seat in seats],
        "win_shares": [seat.wins.mean for seat in seats],
        "score_intervals": [seat.score.to_json() if seat.score else None for seat in seats],
        "win_intervals": [seat.wins.to_json() for seat in seats],
    }


def _in_words(simulation: "Simulation", totals: "Totals", seconds: float) -> str:
    rows = [("Seat", "Bot", "Mean score", "Wins")]
    for seat, player in enumerate(simulation.players):
        mean_score, score, wins = totals.of_seat(seat)
        rows.append((str(seat), player.label, str(score or f"{mean_score:.1f}"), str(wins)))
    bot_width, score_width = max(6, *(len(row[1]) for row in rows)), max(len(row[2]) for row in rows)
    games, moves = totals.games, totals.moves
    return "\n".join(
        [
            *(
                f"{seat:>4}  {bot:<{bot_width}}  {score:<{score_width}}  {wins}"
                for seat, bot, score, wins in rows
            ),
            f"{games:,} {'match' if games == 1 else 'matches'} and {moves:,} moves in {seconds:.2f} s. "
            "In brackets are 95% intervals.",
            "Seats matter, and these stayed as given. To rank bots fairly, use cardtable arena.",
        ]
    )
