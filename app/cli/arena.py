"""`cardtable arena`: rank bots fairly."""

import json
from functools import partial
from typing import Annotated

import typer

from app.cli.common import GAME_HELP, Jobs, Options, Seed, assignments


def arena(
    game: Annotated[str, typer.Argument(help=GAME_HELP)],
    bots: Annotated[
        list[str],
        typer.Argument(metavar="BOT BOT...", help="Each is random, easy, normal, hard or your own FILE.py."),
    ],
    games: Annotated[int, typer.Option(min=1, help="How many deals. Each bot plays each from every seat.")],
    players: Annotated[
        int | None, typer.Option(help="The size of the table. [default: 4, or 2 in a game for two]")
    ] = None,
    seed: Seed = 0,
    options: Options = None,
    jobs: Jobs = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")] = False,
) -> None:
    """Rank bots on the same deals, each in every seat alike.

    In a game for two, every two bots meet, and the figure is the share of the points. At a larger table
    each plays among normal bots, and the figure is its mean score.
    """
    from app.arena.contest import plan_contest, play_numbered
    from app.cli.bot_matches import check_files, play_all, player_named
    from app.own_bots.simulated import play_or_fault

    entrants = list(map(player_named, bots))
    contest = plan_contest(game, entrants, players, assignments(options or []), seed)
    check_files(entrants)

    # These load scipy, which a mistake above need not wait for.
    from app.arena.report import Report
    from app.arena.standings import Tally

    tally, play = Tally(contest), partial(play_numbered, play_or_fault, contest.tables)
    seconds = play_all(play, games * len(contest.tables), jobs, tally.add)
    report = Report(contest, bots, games, tally.standings(), seconds)
    print(json.dumps(report.to_json()) if as_json else report.in_words())
