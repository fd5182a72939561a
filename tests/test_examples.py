import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.support.own_bots import play
from tests.support.tables import Table
from tests.support.waiting import wait_until

BOT = Path(__file__).parents[1] / "examples" / "bot.py"


@contextmanager
def example_bot(*arguments):
    command, direct = [sys.executable, BOT, *arguments], {**os.environ, "no_proxy": "127.0.0.1"}
    with subprocess.Popen(
        command, env=direct, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as bot:
        try:
            yield bot
        finally:
            bot.kill()


def test_the_example_bot_is_under_sixty_lines():
    assert len(BOT.read_text().splitlines()) < 60


def test_the_example_bot_also_serves_as_a_bots_file():
    assert play(BOT, "easy").result.finished


def test_the_example_bot_plays_battle_lines_to_the_end(server):
    table = Table(server, players=0, start=False, options={"line": "free", "ace_in_the_hole": True})
    table.add_bots("easy")
    assert_plays_to_the_end(table)


def test_the_example_bot_plays_parachute_and_keeps_no_asker_waiting(start_server):
    # A bot that asks for help would wait longer than the test does, so the example must answer.
    table = Table(start_server(help_wait=600), "parachute", players=0, start=False, options={"rounds": 1})
    table.add_bots("easy", "easy")
    assert_plays_to_the_end(table)


def assert_plays_to_the_end(table):
    with example_bot(table.url, "Robby") as bot:
        wait_until(lambda: "Robby" in table.state()["players"], "the bot to sit down")
        table.start()
        printed, errors = bot.communicate(timeout=60)
    assert (bot.returncode, errors) == (0, "")
    assert json.loads(printed) == table.state()["result"]
    assert table.state()["ending"] == "played"


def test_the_example_bot_takes_a_link_with_a_query_and_comes_back_after_a_restart(start_server):
    server = start_server(process=True)
    table = Table(server, players=1, start=False)
    with example_bot(f"{table.url}?utm_source=chat#top", "Robby") as bot:
        wait_until(lambda: "Robby" in table.state()["players"], "the bot to sit down")
        table.start()
        server.kill()
        server.start()

        def turn_or_end():
            state = table.state(table.tokens[0])
            return state if state["legal"] or state["status"] != "playing" else None

        while (state := wait_until(turn_or_end, "the bot's move", timeout=60))["status"] == "playing":
            table.move(state["legal"][0])
        printed, errors = bot.communicate(timeout=60)
    assert (json.loads(printed), errors) == (state["result"], "")


def test_the_example_bot_says_why_it_got_no_seat(server):
    with example_bot(Table(server, start=False).url) as bot:
        _, errors = bot.communicate(timeout=60)
    assert bot.returncode == 1
    assert "room_full" in errors
    assert "Traceback" not in errors
