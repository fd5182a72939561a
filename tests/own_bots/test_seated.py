import json
import re
import signal
from contextlib import contextmanager

import pytest

from app.own_bots import seated
from app.own_bots.client import RoomClient
from app.own_bots.help_wait import HelpWait
from app.own_bots.process import BotProcess
from engine.refusals import Refusal
from tests.support.own_bots import FIRST_MOVE, run, running, save
from tests.support.players import play_beside_bots
from tests.support.tables import Table
from tests.support.waiting import wait_until


@contextmanager
def bot_at(table, folder, code=FIRST_MOVE, link=None):
    save(folder / "bot.py", code)
    seats = len(table.state()["players"])
    with running("bot", "bot.py", link or table.url, cwd=folder) as bot:
        wait_until(lambda: len(table.state()["players"]) > seats, "the bot to sit down")
        yield bot


def assert_prints(bot, result):
    printed, errors = bot.communicate(timeout=60)
    assert bot.returncode == 0, errors
    assert json.loads(printed) == result


@pytest.mark.sweep
def test_it_comes_back_after_a_restart_in_the_middle_of_a_match(start_server, tmp_path):
    server = start_server(process=True)
    table = Table(server, players=1, start=False)
    with bot_at(table, tmp_path, f"print('hello')\n{FIRST_MOVE}", f"{table.url}/?from=chat#top") as bot:
        table.start()
        restarted = False
        while (state := wait_until(lambda: turn_of_seat_0(table)))["legal"]:
            table.move(state["legal"][0])
            if state["seq"] > 5 and not restarted:
                server.kill()
                server.start()
                restarted = True
        assert_prints(bot, state["result"])


def turn_of_seat_0(table):
    state = table.state(table.tokens[0])
    return state if state["legal"] or state["status"] == "finished" else None


def test_a_pass_keeps_no_asker_waiting_and_one_file_can_take_two_seats(start_server, tmp_path):
    # A bot that asks for help would wait longer than the test does.
    table = Table(start_server(help_wait=600), "parachute", players=0, start=False, options={"rounds": 1})
    table.add_bots("easy")
    code = """
        def choose(state):
            assert list(state) == ["game", "options", "seat", "view", "legal", "events"]
            if state["legal"][0]["move"] == "assist":
                return print("passed")
            return next(move for move in state["legal"] if move["move"] != "ask")
    """
    with bot_at(table, tmp_path, code) as one, bot_at(table, tmp_path, code) as other:
        table.start()
        assert "passed" in one.communicate(timeout=60)[1]
        assert_prints(other, wait_until(lambda: "ending" in table.state()) and table.state()["result"])
    assert table.state()["players"][1:] == ["bot", "bot 2"]


def test_after_asking_it_waits_for_the_help(server, tmp_path):
    deck = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]  # a two leads, and all hold a three
    table = Table(server, "parachute", players=0, start=False, deals=[{"move": "deal", "deck": deck}])
    code = "def choose(state):\n    return min(state['legal'], key=lambda move: move['move'] != 'ask')"
    with bot_at(table, tmp_path, code):
        helpers = [table.sit("Ann"), table.sit("Ben")]
        table.start()
        wait_until(lambda: table.state()["invited"], "the request")
        for seq, token in enumerate(helpers, 2):
            state = table.state(token)
            assert state["seq"] == seq
            assert table.post("/moves", token, seq=seq, move=state["legal"][0]).status_code == 200
        wait_until(lambda: table.state()["seq"] > 4, "the bot to play on")


def test_the_wait_for_help_ends_with_the_last_answer_and_shrinks_for_a_silent_seat():
    wait, calm = HelpWait(), {"seat": 0, "awaited": [0], "invited": []}

    def first_wait(*later_unanswered):
        assert wait.seconds_left(calm, now=0) == 0
        seconds = wait.seconds_left(calm | {"invited": [1, 2]}, now=0)
        for seats in later_unanswered:
            left = wait.seconds_left(calm | {"invited": [1, 2], "unanswered": seats}, now=0.25)
            assert left == (seconds - 0.25 if seats else 0)
        return seconds

    assert [first_wait() for _ in range(6)] == [8, 4, 2, 1, 0.5, 0.5]
    assert [first_wait([2], []), first_wait()] == [0.5, 8]


def test_it_prints_its_own_match_though_a_rematch_began_while_it_was_thinking(server, tmp_path):
    table = Table(server, players=1, start=False, options={"line": "free"})
    code = """
        import os, time
        def choose(state):
            open("thinking", "w").close()
            while not os.path.exists("done"):
                time.sleep(0.01)
            return state["legal"][0]
    """
    with bot_at(table, tmp_path, code) as bot:
        table.start()
        wait_until((tmp_path / "thinking").exists, "the bot to be asked")
        result = table.post("/forfeit", table.tokens[0]).json()["result"]
        table.start()
        (tmp_path / "done").touch()
        assert_prints(bot, result)


def test_a_bot_that_missed_the_end_looks_its_result_up(server, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    table = Table(server, players=1, start=False)
    room = RoomClient(table.url)
    room.sit("Robby")
    table.start()
    result = table.post("/forfeit", table.tokens[0]).json()["result"]
    table.start()
    assert (room.result_of(1), room.result_of(2)) == (result, None)


def test_a_fault_saves_what_the_bot_was_shown(server, tmp_path):
    table = Table(server, players=1, start=False, options={"line": "free"})
    with bot_at(table, tmp_path, "def choose(state):\n    return {'move': 'win'}") as bot:
        table.start()
        printed, errors = bot.communicate(timeout=60)
    assert (bot.returncode, printed) == (1, "")
    assert "bot.py in seat 1 made an illegal move: {'move': 'win'}" in errors
    assert errors.endswith("is saved in bot-position.json\n")
    assert json.loads((tmp_path / "bot-position.json").read_text())["state"]["view"]["phase"] == "arranging"

    save(tmp_path / "bot.py", FIRST_MOVE)
    with running("bot", "bot.py", table.url, re.search(r"--token=\S+", errors)[0], cwd=tmp_path) as bot:
        play_beside_bots(table)
        assert (json.loads(bot.communicate(timeout=60)[0])["finished"], bot.returncode) == (True, 0)


def test_in_the_lobby_ctrl_c_frees_its_seat_and_losing_the_seat_ends_it(server, tmp_path):
    table = Table(server, players=0, start=False)
    with bot_at(table, tmp_path) as bot:
        assert "has sat down" in bot.stderr.readline()
        bot.send_signal(signal.SIGINT)
        assert (bot.wait(timeout=30), table.state()["players"]) == (130, [])
    with bot_at(table, tmp_path) as bot:
        table.request("DELETE", "/seats/0", table.host)
        assert bot.communicate(timeout=30)[1].endswith("The host has taken away the seat of bot.py.\n")


def test_no_seat_is_one_line_that_says_why(server, tmp_path):
    save(tmp_path / "bot.py", FIRST_MOVE)
    save(tmp_path / "empty.py", "")
    free = Table(server, players=1, start=False)
    for cause, *arguments in [
        ("is not a room's link", "bot.py", server.url),
        ("Every seat is taken", "bot.py", Table(server).url),
        ("is already at this table", "bot.py", free.url, "--name", "Ann"),
        ("has no function choose", "empty.py", free.url),
    ]:
        code, printed, errors = run("bot", *arguments, cwd=tmp_path)
        assert (code > 0, printed, errors.count("\n"), cause in errors) == (True, "", 1, True), errors
    assert free.state()["players"] == ["Ann"]


def test_it_gives_up_on_a_server_that_stays_away(start_server, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(seated, "GIVE_UP_AFTER", 0)
    server = start_server()
    room = RoomClient(Table(server, players=0, start=False).url)
    room.sit("Robby")
    server.stop()
    bot = BotProcess(str(save(tmp_path / "bot.py", FIRST_MOVE)))
    with pytest.raises(Refusal, match=r"Gave up on .*: Connection refused"):
        seated.SeatedBot(bot, room, print).play()
