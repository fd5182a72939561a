import json
import os
import pty
import signal
import subprocess
import sys
import time
from statistics import fmean, stdev

import pytest

from engine.record import read_record

SIMULATE = [sys.executable, "-c", "from app.cli import main; main()", "simulate"]
DUEL = ["battle-lines", "--bots", "random,easy"]


def simulate(*arguments, cwd=None, **environment):
    return subprocess.run(
        [*SIMULATE, *map(str, arguments)],
        capture_output=True,
        text=True,
        cwd=cwd,
        env=os.environ | environment,
    )


def test_the_summary_agrees_with_the_records(tmp_path):
    path = tmp_path / "matches.jsonl"
    done = simulate(*DUEL, "--games", 20, "--set", "spies=true", "--jobs", 1, "--records", path, "--json")
    summary = json.loads(done.stdout)
    records = [json.loads(line) for line in path.read_text().splitlines()]
    results = [read_record(record).replay().result for record in records]
    assert (done.returncode, done.stderr) == (0, "")
    assert summary["games"] == len({json.dumps(record) for record in records}) == 20
    assert summary["moves"] == sum("seat" in entry for record in records for entry in record["log"])
    assert summary["mean_scores"] == [fmean(result.scores[seat] for result in results) for seat in (0, 1)]
    assert summary["mean_scores"][1] > summary["mean_scores"][0]
    for seat in (0, 1):
        scores, wins = [result.scores[seat] for result in results], summary["win_intervals"][seat]
        mean, reach = fmean(scores), 2.093 * stdev(scores) / 20**0.5  # Student's t for 19 degrees of freedom
        expected = {"mean": mean, "low": mean - reach, "high": mean + reach}
        assert summary["score_intervals"][seat] == pytest.approx(expected, abs=1e-3)
        won = fmean((seat in result.winners) / len(result.winners) for result in results)
        assert 0 < wins["low"] < wins["mean"] == summary["win_shares"][seat] == won < wins["high"] < 1
    assert all(result.finished for result in results)
    assert records[0]["options"] == {"spies": True}


@pytest.mark.parametrize(
    "table",
    [
        ["battle-lines", "--bots", "hard,normal", "--set", "recycle=kings", "--set", "max_hands=7"],
        ["parachute", "--bots", "random,easy,normal,hard", "--set", "rounds=1"],
    ],
    ids=lambda table: table[0],
)
def test_a_seed_gives_the_same_records_whatever_the_jobs_and_the_order_of_hashes(table, tmp_path):
    for jobs in ("1", "2"):
        simulate(
            *table,
            "--games",
            3,
            "--seed",
            5,
            "--jobs",
            jobs,
            "--records",
            tmp_path / jobs,
            PYTHONHASHSEED=jobs,
        )
    assert (tmp_path / "1").read_text() == (tmp_path / "2").read_text() != ""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["snap", "--bots", "easy,easy"], 'no game "snap"'),
        (["battle-lines", "--bots", "easy,clever"], "The levels are random, easy, normal, hard"),
        (["battle-lines", "--bots", "easy,lost.py"], "lost.py cannot be read: No such file"),
        (["parachute", "--bots", "easy,easy"], "needs 3 to 8 players"),
        ([*DUEL, "--set", "spies"], "OPTION=VALUE"),
        ([*DUEL, "--set", "spies=maybe"], "one of false, true"),
        ([*DUEL, "--records", "nowhere/matches.jsonl"], "nowhere/matches.jsonl cannot be written"),
    ],
)
def test_a_mistake_is_one_line_that_names_it_and_costs_no_earlier_records(arguments, cause, tmp_path):
    (tmp_path / "kept").write_text("earlier")
    done = simulate("--games", 1, "--records", "kept", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr
    assert (tmp_path / "kept").read_text() == "earlier"


def test_a_terminal_gets_a_progress_bar_beside_the_table():
    ours, theirs = pty.openpty()
    command, terminal = [*SIMULATE, *DUEL, "--games", "1"], os.environ | {"TERM": "xterm"}
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=theirs, text=True, env=terminal)
    drawn = os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)
    assert b"Playing 1 match" in drawn
    assert done.stdout.startswith("Seat  Bot     Mean score")
    assert done.stdout.endswith("use cardtable arena.\n")


def test_ctrl_c_stops_it_quietly_and_leaves_whole_records(tmp_path):
    path = tmp_path / "matches.jsonl"
    command = [*SIMULATE, *DUEL, "--games", "100000000", "--jobs", "2", "--records", str(path)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as running:
        while running.poll() is None and not (path.exists() and path.stat().st_size):
            time.sleep(0.01)
        os.killpg(running.pid, signal.SIGINT)
        # Workers hold standard error open, so this also waits for them to end.
        _, errors = running.communicate(timeout=30)
    assert (running.returncode, errors) == (130, b"")
    assert all(read_record(json.loads(line)) for line in path.read_text().splitlines())
