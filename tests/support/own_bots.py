"""Bots' files, and the ways to run them."""

import os
import subprocess
from contextlib import contextmanager
from textwrap import dedent

from app.features.lab.simulation import level_bot, plan_simulation
from app.own_bots.simulated import FileBot, play_or_fault
from tests.support.servers import CARDTABLE

FIRST_MOVE = 'def choose(state):\n    return state["legal"][0]\n'


def save(path, code):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(code))
    return path


def play(*bots, number=0, **options):
    """One simulated match, or its fault. A path is a file, and two seats mean Battle Lines."""
    players = [level_bot(bot) if isinstance(bot, str) else FileBot(str(bot)) for bot in bots]
    game = "battle-lines" if len(bots) == 2 else "parachute"
    return play_or_fault(plan_simulation(game, players, options, 0, with_records=True), number)


@contextmanager
def running(*arguments, **how):
    """A `cardtable` command."""
    command, direct = [CARDTABLE, *map(str, arguments)], os.environ | {"no_proxy": "127.0.0.1"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=direct, **pipes, **how) as process:
        try:
            yield process
        finally:
            process.kill()


def run(*arguments, cwd):
    with running(*arguments, cwd=cwd) as process:
        printed, errors = process.communicate(timeout=60)
    return process.returncode, printed, errors
