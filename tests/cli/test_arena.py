import json
import os
import pty
import signal
import subprocess

import pytest

from engine.record import read_record
from tests.support.docs import code_blocks
from tests.support.own_bots import FIRST_MOVE, run, running, save
from tests.support.servers import CARDTABLE
from tests.support.sweeps import swept
from tests.support.waiting import wait_until

AT_RANDOM = "import random\ndef choose(state):\n    return random.choice(state['legal'])"
DUEL = ("battle-lines", "easy", "random")


def test_it_ranks_levels_and_files_of_one_name_and_the_jobs_change_nothing(tmp_path):
    save(tmp_path / "old" / "bot.py", FIRST_MOVE)
    save(tmp_path / "new" / "bot.py", AT_RANDOM)
    bots = ["random", "old/bot.py", "Easy", "new/bot.py", "new/bot.py"]
    flags = ["--games", 6, "--seed", 4, "--set", "flanking=true", "--json"]
    one, two = (run("arena", "battle-lines", *bots, *flags, "--jobs", jobs, cwd=tmp_path) for jobs in (1, 2))
    assert one == two
    assert (one[0], one[2]) == (0, "")
    ranked = json.loads(one[1])["bots"]
    assert sorted(each["bot"] for each in ranked) == sorted(bots)
    assert [each["mean"] for each in ranked] == sorted((each["mean"] for each in ranked), reverse=True)
    assert all(0 <= each["low"] < each["mean"] < each["high"] <= 1 for each in ranked)
    # A file's generator is seeded as a level's is, so these three make the same moves.
    assert len({each["mean"] for each in ranked if each["bot"] in ("random", "new/bot.py")}) == 1


MISTAKES = {
    "needs two bots or more": ["battle-lines", "easy"],
    "needs 3 to 8 players, not 2": ["parachute", "easy", "hard", "--players", 2],
    "needs 2 players, not 4": [*DUEL, "--players", 4],
    'no game "snap"': ["snap", "easy", "easy"],
    "The levels are random, easy, normal, hard": ["battle-lines", "easy", "clever"],
    "lost.py cannot be read: No such file": [*DUEL, "lost.py"],
    "one of false, true": [*DUEL, "--set", "spies=maybe"],
}


@pytest.mark.parametrize("cause", swept(list(MISTAKES), keep=list(MISTAKES)[:2]))
def test_a_mistake_is_one_line_that_names_it(cause, tmp_path):
    code, printed, errors = run("arena", *MISTAKES[cause], "--games", 1, cwd=tmp_path)
    assert (code, printed, errors.count("\n")) == (2, "", 1)
    assert cause in errors


def test_a_bots_fault_stops_it_and_saves_the_position(tmp_path):
    save(
        tmp_path / "bot.py",
        "def choose(state):\n    return state['legal'][0] if state['seat'] < 2 else 1 / 0",
    )
    code, printed, errors = run(
        "arena", "parachute", "easy", "bot.py", "--games", 9, "--jobs", 1, cwd=tmp_path
    )
    assert (code, printed) == (1, "")
    assert errors.startswith("cardtable: In match 1, bot.py in seat 2 raised ZeroDivisionError.\n")
    saved = read_record(json.loads((tmp_path / "bot-position.json").read_text()))
    assert saved.players == ("Normal bot 1", "Normal bot 2", "bot 3", "Normal bot 4")


def test_a_terminal_gets_a_progress_bar_beside_the_tables():
    ours, theirs = pty.openpty()
    command, terminal = [CARDTABLE, "arena", *DUEL, "--games", "2", "--jobs", "1"], {"TERM": "xterm"}
    done = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=theirs, text=True, env=os.environ | terminal
    )
    drawn = os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)
    assert b"Playing 4 matches" in drawn
    assert "Who beat whom" in done.stdout


@pytest.mark.sweep
def test_ctrl_c_stops_it_quietly_with_its_workers_and_bots(tmp_path):
    save(tmp_path / "bot.py", "def choose(state):\n    open('stuck', 'w').close()\n    while True: pass")
    flags = ["--games", 10**9, "--jobs", 2]
    with running("arena", *DUEL, "bot.py", *flags, cwd=tmp_path, start_new_session=True) as command:
        wait_until((tmp_path / "stuck").exists, "the bot to be asked")
        os.killpg(command.pid, signal.SIGINT)
        # Workers and bots hold standard error open, so this also waits for them to end.
        assert command.communicate(timeout=30) == ("", "")
    assert command.returncode == 130


@pytest.mark.sweep
def test_the_manuals_example_prints_what_it_shows(tmp_path):
    (command,), (shown,) = code_blocks("arena.md", "sh"), code_blocks("arena.md", "text")
    assert run(*command.split()[1:], cwd=tmp_path)[1].startswith(shown)
