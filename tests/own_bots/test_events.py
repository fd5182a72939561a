"""The events that a bot of one's own is given, in a simulation and at a table."""

import json
from contextlib import closing

import pytest

from app.own_bots.client import RoomClient
from app.own_bots.process import BotProcess
from app.own_bots.seated import SeatedBot
from engine.match import Match
from engine.plain import plain_event
from engine.record import read_record
from tests.support.own_bots import play, running, save
from tests.support.tables import Table
from tests.support.waiting import wait_until

DIARIST = """
    import json
    def choose(state):
        with open(f"{__file__}.{state['seat']}", "a") as seen:
            print(json.dumps(state), file=seen)
        return state["legal"][0]
"""
SPIES = {"spies": "true", "spy_rank": "5", "ace_in_the_hole": "true"}


def states_given(path, seat):
    return [json.loads(line) for line in path.with_name(f"{path.name}.{seat}").read_text().splitlines()]


def seen_before_each_move(record, seat):
    whole = read_record(record).replay()
    events = [plain_event(logged) for logged in whole.events if logged.event.visible_to(seat)]
    moves = [seq for seq, entry in enumerate(record["log"]) if entry.get("seat") == seat]
    return [[event for event in events if event["seq"] <= seq] for seq in moves]


@pytest.mark.parametrize(("others", "options"), [(1, SPIES), (2, {"rounds": "2", "holding_cost": "1"})])
def test_it_is_given_all_that_its_seat_has_seen_of_this_match_and_no_more(others, options, tmp_path):
    path = save(tmp_path / "bot.py", DIARIST)
    play(*["easy"] * others, path, **options)
    (tmp_path / f"bot.py.{others}").unlink()
    record = json.loads(play(*["easy"] * others, path, number=1, **options).record)
    given = [state["events"] for state in states_given(path, others)]
    assert [events for events in seen_before_each_move(record, others) if events not in given] == []
    assert all(events == given[-1][: len(events)] for events in given)
    private = ("line_dealt", "spy_reported", "cards_received", "cards_held")
    assert {event["seat"] for event in given[-1] if event["event"] in private} == {others}


def test_a_seated_bot_is_given_the_same_as_a_simulated_one(server, tmp_path):
    simulated, seated = (save(tmp_path / name, DIARIST) for name in ("simulated.py", "seated.py"))
    record = json.loads(play("normal", simulated, **SPIES).record)
    table = Table(server, players=1, start=False, options=record["options"], deals=record["log"][:1])
    with running("bot", seated, table.url) as bot:
        wait_until(lambda: len(table.state()["players"]) == 2, "the bot to sit down")
        table.start()
        for seq, move in enumerate(record["log"]):
            if move.get("seat") == 0:
                wait_until(lambda seq=seq: table.state()["seq"] >= seq, "the bot's move", pause=0.002)
                table.move(move)
        assert json.loads(bot.communicate(timeout=60)[0])["finished"]
    assert states_given(seated, 1) == states_given(simulated, 1)


@pytest.mark.parametrize("abuse", ["clear()", "pop(0)", "reverse()", "append(None)"])
def test_a_bot_that_changes_its_list_still_gets_every_event(abuse, tmp_path):
    code = DIARIST.replace("        return", f"        state['events'].{abuse}\n        return")
    path = save(tmp_path / "bot.py", code)
    record = json.loads(play(path, "easy").record)
    assert [state["events"] for state in states_given(path, 0)] == seen_before_each_move(record, 0)


def test_no_event_is_looked_up_sent_or_copied_again_for_a_later_choice(tmp_path, monkeypatch):
    code = """
        lists = []
        def choose(state):
            lists.append(state["events"])
            assert lists[-1] is lists[0]
            return state["legal"][0]
    """
    looked_up, sent = [], []
    events_for, ask = Match.events_for, BotProcess._ask

    def counted_events(match, seat, since=0):
        looked_up.append(len(events := events_for(match, seat, since)))
        return events

    def counted_request(process, request):
        sent.append(len(json.dumps(request)))
        return ask(process, request)

    monkeypatch.setattr(Match, "events_for", counted_events)
    monkeypatch.setattr(BotProcess, "_ask", counted_request)
    assert play(save(tmp_path / "bot.py", code), "random", recycle="all_cards", max_hands="100").moves > 100
    assert max(looked_up) < 20
    assert max(sent) < 4000


def test_the_saved_position_has_the_events(tmp_path):
    code = "def choose(state):\n    return state['legal'][0] if state['view']['hand'] < 3 else 1 / 0"
    fault = play(save(tmp_path / "bot.py", code), "easy")
    assert fault.state["events"] == list(map(plain_event, read_record(fault.record).replay().events_for(0)))


def test_at_a_table_it_is_told_nothing_later_than_its_state_and_nothing_of_a_rematch(
    server, tmp_path, monkeypatch
):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    table = Table(server, players=1, start=False, options={"line": "free"})
    room = RoomClient(table.url)
    room.sit("Robby")
    table.start()
    state = room.state()
    table.move(table.state(table.tokens[0])["legal"][0])
    with closing(BotProcess(str(path := save(tmp_path / "bot.py", DIARIST)))) as process:
        process.load()
        SeatedBot(process, room, print)._answer(state)
    assert {event["seq"] for event in states_given(path, 1)[0]["events"]} == {state["seq"]}

    table.post("/forfeit", table.tokens[0])
    table.start()
    assert (room.events(1, since=0), len(room.events(2, since=0))) == (None, 2)
