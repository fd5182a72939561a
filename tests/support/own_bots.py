"""Bots' files, and the ways to run them."""

import json
import os
import subprocess
from contextlib import contextmanager
from textwrap import dedent

from app.features.lab.simulation import level_bot, plan_simulation
from app.own_bots.simulated import FileBot, play_or_fault
from tests.support.servers import CARDTABLE
from tests.support.tables import Table
from tests.support.waiting import wait_until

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


def assert_plays_every_kind_of_move(server, command, name, cwd):
    """`command` is a manual's `cardtable bot` line, in words, and `name` the one that it sits down under."""
    every_kind_of_move = {"line": "free", "spies": True, "flanking": True, "ace_in_the_hole": True}
    table = Table(server, players=0, start=False, options=every_kind_of_move)
    table.add_bots("easy")
    with running(*(word.replace("ROOM_LINK", table.url) for word in command[1:]), cwd=cwd) as bot:
        wait_until(lambda: name in table.state()["players"], "the bot to sit down")
        table.start()
        assert json.loads(bot.communicate(timeout=60)[0]) == table.state()["result"]
    assert table.state()["ending"] == "played"
