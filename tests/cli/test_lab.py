import json
import os
import re
import signal
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.games import load_lab
from engine.refusals import Refusal
from tests.support.servers import CARDTABLE
from tests.support.waiting import wait_until


def invoke(arguments):
    return CliRunner().invoke(cli, ["lab", *arguments.split()], catch_exceptions=False)


def lab(arguments):
    return invoke(arguments).stdout


def test_json_has_an_arm_for_each_value_and_the_same_figures_whatever_the_jobs():
    run = "run battle-lines --vary line --bots random --games 20 --seed 3 --set spies=true --json --jobs"
    alone, shared = lab(f"{run} 1"), lab(f"{run} 2")
    assert alone == shared
    fixed, pick_two, free = arms = json.loads(alone)["arms"]
    assert [arm["options"]["line"] for arm in arms] == ["fixed", "pick_two", "free"]
    assert all(arm["games"] == 20 and arm["options"]["spies"] for arm in arms)
    assert {"moves", "draw_rate", "skill"} <= free["metrics"].keys()
    assert all(
        each["low"] <= each["mean"] <= each["high"] for arm in arms for each in arm["metrics"].values()
    )
    more_moves = pick_two["metrics"]["moves"]["mean"] - fixed["metrics"]["moves"]["mean"]
    assert pick_two["differences"]["moves"]["mean"] == pytest.approx(more_moves)
    assert fixed["differences"] == {}


def test_two_sets_of_rules_are_two_arms_in_the_order_given_on_the_deals_of_a_run():
    table = "--bots random --games 8 --seed 3 --jobs 1 --json"
    off, on = json.loads(lab(f"run battle-lines --vary flanking {table}"))["arms"]
    first, second = json.loads(lab(f"compare battle-lines --first flanking=true {table}"))["arms"]
    for compared, swept in ((first, on), (second, off)):
        assert all(compared[key] == swept[key] for key in ("options", "games", "metrics"))
    assert second["differences"]["moves"]["mean"] == -on["differences"]["moves"]["mean"] != 0


def test_the_same_rules_twice_are_still_two_arms():
    done = invoke("compare battle-lines --bots random --games 2 --jobs 1 --json")
    first, second = json.loads(done.stdout)["arms"]
    assert first["metrics"] == second["metrics"]
    assert "nothing is compared" in done.stderr


def test_a_comparison_opens_with_what_changed_and_the_styles_result_and_ends_with_the_rest():
    rules = "--first rounds=1 --second preset=samaritan --second rounds=1"
    printed = " ".join(
        lab(f"compare parachute {rules} --style holder --bots easy --games 12 --jobs 1").split()
    )
    parts = ("changed most", "The holder seat won", "Wins of the style", "did not differ", "Base score")
    assert sorted(parts, key=printed.index) == list(parts)


def test_an_option_that_changes_nothing_is_announced_and_differs_by_exactly_nothing():
    run = "run parachute --vary hands --players 3 --bots easy --games 4 --jobs 1 --json"
    done = invoke(run)
    hidden, shown = json.loads(done.stdout)["arms"]
    assert "“Hands” cannot matter here" in done.stderr
    assert json.loads(done.stdout)["headline"].startswith("Nothing was tested")
    assert hidden["metrics"]["base"]["high"] > hidden["metrics"]["base"]["low"]
    assert shown["differences"]["base"] == {"mean": 0, "low": 0, "high": 0}


def test_the_table_survives_a_pipe_in_the_encoding_of_windows():
    run = "lab run parachute --vary tick_cost --values 20 --set rounds=1 --bots easy --games 3 --jobs 1"
    printed = subprocess.check_output(
        [CARDTABLE, *run.split()], env={**os.environ, "PYTHONIOENCODING": "cp1252"}
    )
    assert re.search(rb" -\d", printed)
    assert b"\\u" not in printed


def test_the_table_and_the_page_show_the_same_figures_and_the_page_needs_no_other_file(tmp_path):
    run = "run parachute --vary tick_cost --values 0 --set rounds=1 --bots easy --games 3 --jobs 1"
    table = lab(f"{run} --html {tmp_path}/page.html")
    page = (tmp_path / "page.html").read_text()
    free, default = re.search(r"Base score\s+0 +(.+?\)) .*\s+10 +(.+?\))", table).groups()
    assert free != default
    assert free in page
    assert default in page
    assert {source[:19] for source in re.findall(r'(?:src|href)="([^"]*)', page)} == {"data:image/svg+xml;"}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("run chess --vary wrap", "The games are parachute and battle-lines"),
        ("run parachute --vary spies", "The options are rounds, scoring"),
        ("run parachute --vary jam --values boom", "one of reserve, crash"),
        ("run parachute --vary jam --set deal=six", "one of five, all"),
        ("run parachute --vary jam --set jam=crash", "both varied and set"),
        ("run parachute --vary jam --bots genius", "random, easy, normal, hard"),
        ("run parachute --vary jam --players 2", "3 to 8 players"),
        ("run parachute --vary jam --games 1", "at least 2 games"),
        ("run parachute --vary jam --html no/such/page.html", "no folder no/such"),
        ("run parachute --vary jam --style sly", "The styles are helper"),
        ("compare parachute --first jam", "--first takes OPTION=VALUE"),
        ("compare parachute --second jam=", "--second takes OPTION=VALUE"),
        ("compare parachute --second jam=boom", "second rules: jam must be one of reserve, crash"),
        ("compare parachute --players 9", "3 to 8 players"),
        ("compare parachute --bots genius", "random, easy, normal, hard"),
        ("compare parachute --games 1", "at least 2 games"),
    ],
)
def test_a_mistake_is_answered_with_what_exists(arguments, words):
    with pytest.raises(Refusal, match=words):
        lab(arguments if "--games" in arguments else f"{arguments} --games 1000000")


@pytest.mark.skipif(not Path("/proc/self/task").is_dir(), reason="finds the workers in /proc")
def test_ctrl_c_stops_a_run_and_its_workers_without_a_traceback():
    command = [CARDTABLE, "lab", "run", "parachute", "--vary", "jam", "--games", "1000000", "--jobs", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        try:
            children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
            wait_until(lambda: len(children.read_text().split()) > 2, "two workers and their tracker")
            os.killpg(process.pid, signal.SIGINT)
            # Standard error closes only when the last worker has gone too.
            _, errors = process.communicate(timeout=20)
        finally:
            process.kill()
    assert (process.returncode, errors.strip()) == (130, "")


def test_the_report_is_written_from_the_seed_given(tmp_path, monkeypatch):
    choices = load_lab().questions["choices"]
    small = replace(
        choices,
        games=dict.fromkeys(choices.games, 2),
        answer=lambda evidence: choices.answer(evidence)._replace(claims={}),
    )
    monkeypatch.setattr(load_lab(), "questions", {"choices": small})
    assert "from 12 matches" in lab(f"report --seed 7 --jobs 1 --out {tmp_path}")
    assert "lab report --seed 7" in (tmp_path / "docs" / "findings.md").read_text()
