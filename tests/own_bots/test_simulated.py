import json
import signal

import pytest

from engine.plain import plain
from engine.record import read_record
from tests.support.own_bots import play, run, running, save
from tests.support.tables import Table
from tests.support.waiting import wait_until


def test_a_seed_gives_the_same_records_whatever_the_jobs_and_prints_stay_out_of_the_json(tmp_path):
    code = """
        import os, random, numpy
        own, calls = random.Random(), [numpy.random.randint(9)]
        print("loading")
        def choose(state):
            os.write(1, b"thinking ")
            calls.append(hash("7H") + random.randrange(9) + own.randrange(9) + numpy.random.randint(9))
            return state["legal"][sum(calls) % len(state["legal"])]
    """
    save(tmp_path / "my bots" / "dice.py", code)
    for jobs in ("1", "2"):
        flags = ["--bots", "my bots/dice.py, easy", "--games", 6, "--jobs", jobs, "--records", jobs, "--json"]
        code, printed, errors = run("simulate", "battle-lines", *flags, cwd=tmp_path)
        assert (code, json.loads(printed)["bots"]) == (0, ["my bots/dice.py", "easy"])
        assert "loading" in errors
        assert "thinking" in errors
    records = (tmp_path / "1").read_text()
    assert records == (tmp_path / "2").read_text()
    assert [json.loads(line)["players"] for line in records.splitlines()] == [["dice 1", "Easy bot 2"]] * 6


@pytest.mark.parametrize(
    ("others", "options"), [(1, {"spies": "true", "line": "free"}), (2, {"rounds": "1"})]
)
def test_it_is_shown_what_the_api_shows_that_seat_and_cannot_change_the_game(
    others, options, server, tmp_path
):
    code = """
        import json
        def choose(state):
            with open(__file__ + ".seen", "a") as seen:
                print(json.dumps(state), file=seen)
            move = state["legal"][0]
            for part in ("view", "options", "legal", "events"):
                state[part].clear()
            return move
    """
    record = json.loads(play(save(tmp_path / "bot.py", code), *["easy"] * others, **options).record)
    seen = [json.loads(line) for line in (tmp_path / "bot.py.seen").read_text().splitlines()]
    table = Table(server, record["game"], options=record["options"], deals=record["log"][:1])
    shown = []
    for move in record["log"][1:]:
        state = table.state(table.tokens[0])
        state["events"] = table.request("GET", "/events", table.tokens[0]).json()["events"]
        shown.append({key: state[key] for key in ("game", "options", "seat", "view", "legal", "events")})
        table.move(move)
    assert len(seen) > 5
    assert [state for state in seen if state not in shown] == []


def test_the_saved_position_leaves_out_an_end_of_turn_that_was_chosen_and_not_yet_made(tmp_path):
    asker = """
        def choose(state):
            return min(state["legal"], key=lambda move: (move["move"] != "ask", move["move"] == "end_turn"))
    """
    helper = """
        asked_in = set()
        def choose(state):
            if state["legal"][0]["move"] != "assist":
                return state["legal"][0]
            turn = state["view"]["round"], state["view"]["turn"]["number"]
            assert turn not in asked_in, "the request has come round again"
            asked_in.add(turn)
    """
    helper = save(tmp_path / "helper.py", helper)
    fault = play(save(tmp_path / "asker.py", asker), helper, helper)
    match = read_record(fault.record).replay()
    assert "come round again" in fault.traceback
    assert plain(match.game.view(match.state, fault.state["seat"])) == fault.state["view"]


def test_a_fault_in_a_worker_stops_the_run_and_keeps_the_matches_before_it(tmp_path):
    code = """
        import random
        is_doomed = random.random() < 0.05
        def choose(state):
            return state["legal"][0] if state["view"]["hand"] < 3 or not is_doomed else 1 / 0
    """
    save(tmp_path / "bot.py", code)
    (tmp_path / "bot-position.json").write_text("earlier")
    flags = ["--bots", "easy,bot.py", "--games", 5000, "--jobs", 2, "--records", "kept", "--json"]
    code, printed, errors = run("simulate", "battle-lines", *flags, cwd=tmp_path)
    kept = len((tmp_path / "kept").read_text().splitlines())
    assert (code, printed, errors.count('  File "'), kept > 0) == (1, "", 1, True)
    assert errors.startswith(f"cardtable: In match {kept + 1}, bot.py in seat 1 raised ZeroDivisionError.\n")
    assert errors.endswith("saved as a record in bot-position-2.json\n")
    assert read_record(json.loads((tmp_path / "bot-position-2.json").read_text())).replay().state.hand == 3
    assert (tmp_path / "bot-position.json").read_text() == "earlier"


def test_a_file_that_does_not_load_costs_no_earlier_records(tmp_path):
    save(tmp_path / "bot.py", "")
    (tmp_path / "kept").write_text("earlier")
    flags = ["--bots", "easy,bot.py", "--games", 1, "--records", "kept"]
    done = run("simulate", "battle-lines", *flags, cwd=tmp_path)
    assert done == (1, "", "cardtable: bot.py has no function choose(state).\n")
    assert (tmp_path / "kept").read_text() == "earlier"


def test_ctrl_c_ends_a_bot_that_is_in_an_endless_loop(tmp_path):
    save(tmp_path / "bot.py", "def choose(state):\n    open('stuck', 'w').close()\n    while True: pass")
    flags = ["--bots", "bot.py,easy", "--games", 1]
    with running("simulate", "battle-lines", *flags, cwd=tmp_path) as command:
        wait_until((tmp_path / "stuck").exists, "the bot to be asked")
        command.send_signal(signal.SIGINT)
        # The bot holds standard error open, so this also waits for it to end.
        assert command.communicate(timeout=30) == ("", "")
    assert command.returncode == 130
