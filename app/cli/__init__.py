"""The `cardtable` command. Each command imports what is slow to load only when it runs."""

import io
import sys

import typer

from app.cli.arena import arena
from app.cli.backups import backup, restore
from app.cli.bot import bot
from app.cli.copy_database import copy_database
from app.cli.lab import lab
from app.cli.operator import operator
from app.cli.replay import replay
from app.cli.review import review
from app.cli.serve import serve
from app.cli.simulate import simulate
from app.own_bots.faults import BotFault
from engine.refusals import Refusal

cli = typer.Typer(
    help="Parachute and War: Battle Lines, for friends and for bots.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
cli.command()(serve)
cli.command()(operator)
cli.command()(backup)
cli.command()(restore)
cli.command()(copy_database)
cli.command()(replay)
cli.command()(review)
cli.command()(simulate)
cli.command()(arena)
cli.command()(bot)
cli.add_typer(lab, name="lab")


@cli.callback()
def _commands() -> None:
    pass


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Windows gives a pipe an encoding like cp1252
    try:
        sys.exit(cli(standalone_mode=False))
    except Refusal as refusal:
        _fail(refusal.message)
    except BotFault as fault:
        _fail(fault.report(), code=1)
    except typer.TyperException as mistake:
        _fail(mistake.format_message())


def _fail(message: str, code: int = 2) -> None:
    print(f"cardtable: {message}", file=sys.stderr)
    sys.exit(code)
