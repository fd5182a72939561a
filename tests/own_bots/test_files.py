"""Bots' files as people save them, and the ways in which they go wrong."""

import json
from contextlib import closing

import pytest

from app.own_bots.faults import BotFault
from app.own_bots.process import BotProcess
from tests.support.own_bots import FIRST_MOVE, play, save

FLANK = {"seat": 0, "move": "attack", "with": [0, 1], "at": 1}
STATE = {"seat": 0, "view": {}, "legal": [FLANK], "events": []}


def answer_of(path, may_pass=False):
    with closing(BotProcess(str(path))) as bot:
        bot.load()
        return bot.choose(STATE, may_pass)


def fault_of(path):
    with pytest.raises(BotFault) as caught:
        answer_of(path)
    return caught.value


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_plays(encoding, tmp_path):
    path = tmp_path / "My Bots" / "José's bot v1.2.py"
    path.parent.mkdir()
    path.write_text(f"# ♠\n{FIRST_MOVE}", encoding=encoding, newline="\r\n")
    assert answer_of(path) == FLANK


@pytest.mark.parametrize("name", ["bot.py", "random.py"])
def test_a_file_is_a_module_with_its_own_neighbours(name, tmp_path):
    save(tmp_path / "engine.py", "FIRST = 0")
    code = """
        from __future__ import annotations
        import argparse, dataclasses, pickle, random
        from engine import FIRST

        @dataclasses.dataclass
        class Plan:
            move: dict

        argparse.ArgumentParser().parse_args()

        def choose(state):
            return pickle.loads(pickle.dumps(Plan(random.choice([state["legal"][FIRST]])))).move

        if __name__ == "__main__":
            raise SystemExit("run as a script")
    """
    assert answer_of(save(tmp_path / name, code)) == FLANK


def test_two_files_of_one_name_keep_their_own_neighbours(tmp_path):
    for seat in (0, 1):
        save(tmp_path / str(seat) / "mine.py", f"SEAT = {seat}")
        code = "import mine\ndef choose(state):\n    return state['legal'][0] | {'seat': mine.SEAT}"
        save(tmp_path / str(seat) / "bot.py", code)
    assert play(tmp_path / "0/bot.py", tmp_path / "1/bot.py").result.finished


def test_one_file_in_two_seats_shares_nothing_between_them_or_between_matches(tmp_path):
    save(tmp_path / "parts" / "memory.py", "seats = []")
    code = """
        from parts import memory
        log = open(__file__ + ".log", "a")
        def choose(state):
            memory.seats.append(state["seat"])
            assert set(memory.seats) == {state["seat"]}
            log.write("moved\\n")
            return state["legal"][len(memory.seats) % 7 % len(state["legal"])]
    """
    path = save(tmp_path / "bot.py", code)
    first, second = play(path, path), play(path, path)
    assert json.loads(first.record) == json.loads(second.record)
    assert len((tmp_path / "bot.py.log").read_text().split()) == first.moves


@pytest.mark.parametrize(
    ("answer", "move"),
    [
        ("move | {'with': (1, 0), 'merit': 0.5}", FLANK | {"with": [1, 0]}),
        ("move | {'at': __import__('numpy').int64(1)}", FLANK),
        ("None", None),
    ],
)
def test_a_move_is_read_as_the_api_reads_it(answer, move, tmp_path):
    path = save(tmp_path / "bot.py", f"def choose(state):\n    move = state['legal'][0]\n    return {answer}")
    assert answer_of(path, may_pass=True) == move


@pytest.mark.parametrize(
    ("body", "deed"),
    [
        ("return move | {'at': True}", "'at': True} is not in"),
        ("move['seat'] = 1; return move", "illegal move: {'seat': 1,"),
        ("return {1}", "illegal move: {1} is not in"),
        ("return False", "illegal move: False is not in"),
        ("return 'x' * 10**6", "xx… is not in"),
        ("pass", "returned None, but may pass only on a request for help"),
        ("raise SystemExit(0)", "raised SystemExit"),
        ("input()", "raised EOFError"),
        ("choose(state)", "raised RecursionError"),
        ("import os; os._exit(3)", "ended its process with code 3"),
    ],
)
def test_a_bad_choice_is_a_fault_that_keeps_the_state_as_it_was_shown(body, deed, tmp_path):
    fault = fault_of(
        save(tmp_path / "bot.py", f"def choose(state):\n    move = state['legal'][0]\n    {body}")
    )
    assert deed in fault.deed
    assert fault.state == STATE


@pytest.mark.parametrize(
    ("code", "told"),
    [
        (b"def choose(state)\n    pass", 'bot.py", line 1\n    def choose(state)\n'),
        (b"import nowhere", "No module named 'nowhere'"),
        (b"import sys\nsys.exit()", "raised SystemExit as it was loaded"),
        (b"choose = 3", "has no function choose(state)"),
        (b"\n\n# Jos\xe9", "'utf-8' codec can't decode"),
    ],
)
def test_a_file_that_does_not_load_says_why(code, told, tmp_path):
    (tmp_path / "bot.py").write_bytes(code)
    report = fault_of(tmp_path / "bot.py").report()
    assert report.startswith(str(tmp_path / "bot.py"))
    assert told in report
    assert "runner.py" not in report


def test_a_traceback_has_only_the_bots_own_frames_also_in_its_causes(tmp_path):
    save(tmp_path / "picking.py", "import random\ndef pick():\n    return random.choice([])")
    code = """
        import picking
        from engine.catalog import find_game
        def choose(state):
            try:
                picking.pick()
            except IndexError:
                find_game("snap")
    """
    lines = fault_of(save(tmp_path / "bot.py", code)).traceback.splitlines()
    files = [line.split('"')[1] for line in lines if line.startswith("  File")]
    assert files == [str(tmp_path / name) for name in ("bot.py", "picking.py", "bot.py")]
