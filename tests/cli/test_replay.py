import json

import pytest

from engine.cards import DECK
from tests.cli.replaying import run_replay

# The centre is a 10 and the hands hold nothing above a 5, so the round crashes as it is dealt.
DEAL = {"move": "deal", "deck": [DECK[32], *DECK[:32], *DECK[33:]]}
UNFINISHED = {"format": 1, "game": "parachute", "players": ["Ann", "Ben", "Cy"], "log": [DEAL]}
FINISHED = UNFINISHED | {"options": {"rounds": 1, "jam": "crash"}}
ILLEGAL = UNFINISHED | {"log": [DEAL, {"seat": 1, "move": "ask"}]}
NO_RECORD = UNFINISHED | {"game": "snap"}


@pytest.fixture
def replay(tmp_path):
    def run(records, *arguments, **environment):
        (tmp_path / "m.jsonl").write_text("\n".join(map(json.dumps, records)))
        return run_replay(*arguments, "m.jsonl", cwd=tmp_path, **environment)

    return run


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_legal_records_get_a_line_each_and_exit_0(replay):
    done = replay([FINISHED, UNFINISHED], "--json")
    assert lines(done) == [
        {"finished": True, "scores": [0, 0, 0], "winners": [0, 1, 2]},
        {"finished": False, "scores": [0, 0, 0], "winners": []},
    ]
    assert (done.returncode, done.stderr) == (0, "")


def test_an_illegal_record_exits_1(replay):
    done = replay([ILLEGAL, FINISHED], "--json")
    assert lines(done)[0] == {"illegal_at": 1, "reason": "m.jsonl, line 1, log entry 1: It is not your turn."}
    assert done.returncode == 1


def test_something_that_is_no_record_exits_2_and_the_rest_are_still_read(replay):
    done = replay([NO_RECORD, ILLEGAL], "--json")
    error, illegal = lines(done)
    assert error["error"] == "unknown_game"
    assert error["message"].startswith('m.jsonl, line 1: There is no game "snap".')
    assert (illegal["illegal_at"], done.returncode) == (1, 2)


def test_a_file_that_cannot_be_read_is_named_and_the_rest_are_still_read(replay):
    done = replay([FINISHED], "--json", "gone.json", ".")
    assert [line.get("error") for line in lines(done)] == ["unreadable_file", "unreadable_file", None]
    assert done.stderr.splitlines() == [
        "cardtable: gone.json: It cannot be read. No such file or directory.",
        "cardtable: .: It cannot be read. Is a directory.",
    ]
    assert done.returncode == 2


def test_without_json_each_verdict_is_a_sentence_and_errors_go_to_standard_error(replay):
    decks = [DECK[26:], DECK[:26]]
    attacks = [{"seat": slot % 2, "move": "attack", "with": [slot], "at": slot} for slot in range(4)]
    won = {
        "format": 1,
        "game": "battle-lines",
        "options": {"short_hand": "skip"},
        "players": ["Ann", "Ben"],
        "log": [{"move": "deal", "decks": decks}, *attacks * 5],
    }
    done = replay([won, FINISHED, UNFINISHED, ILLEGAL, NO_RECORD])
    assert done.stdout.splitlines() == [
        "m.jsonl, line 1: War: Battle Lines was won by Ann. Scores: Ann 51, Ben 1.",
        "m.jsonl, line 2: Parachute was tied between Ann, Ben and Cy. Scores: Ann 0, Ben 0, Cy 0.",
        "m.jsonl, line 3: Parachute is unfinished. Scores: Ann 0, Ben 0, Cy 0.",
        "m.jsonl, line 4, log entry 1: It is not your turn.",
    ]
    assert done.stderr.startswith('cardtable: m.jsonl, line 5: There is no game "snap".')


def test_names_stay_text_on_any_terminal(replay):
    done = replay([UNFINISHED | {"players": ["\x1b[2J\n", "Zoë", "\ud800"]}], PYTHONIOENCODING="ascii")
    assert done.stdout.endswith("Scores: \\x1b[2J\\n 0, Zo\\xeb 0, \\ufffd 0.\n")
    assert done.returncode == 0
