"""Bots, stand-ins and the move timer."""

import multiprocessing
import time

import pytest

from app.rooms.bots import pacing
from engine.record import read_record
from engine.sight import LEVELS
from tests.support.deals import EVERYONE_FITS, NOBODY_ELSE_FITS, parachute_deal
from tests.support.tables import Table, assert_refused, command, hear, page_text, stranger, tell
from tests.support.waiting import wait_until

pytestmark = pytest.mark.both_databases
# The first seat holds nothing that fits, and the others do.
STUCK = parachute_deal("7H", "2C", "8H", "6S")


def live_room(table):
    return next(live for live in table.server.site.rooms if live.id == table.id)


def assert_nothing_is_due(table):
    """The room has looked at its present state, and has neither a bot thinking nor a timer firing."""
    seq = table.state()["seq"]
    assert live_room(table).auto_player.is_idle
    return seq


def bots_only(server, game, levels, **wanted):
    table = Table(server, game, players=0, start=False, **wanted)
    table.add_bots(*levels)
    table.start()
    return table


@pytest.mark.parametrize(
    ("game", "levels", "options"),
    [
        ("parachute", LEVELS, {"rounds": 1}),
        ("battle-lines", ("hard", "normal"), {"line": "free", "spies": True}),
    ],
)
def test_bots_of_every_level_play_a_match_to_its_end(start_server, caplog, game, levels, options):
    table = bots_only(start_server(), game, levels, options=options)
    with table.socket() as watcher:
        assert hear(watcher, lambda state: state["status"] == "finished")["bots"] == list(levels)
    assert read_record(table.request("GET", "/record").json()).replay().result.finished
    assert not caplog.records


def test_an_unknown_level_is_answered_with_those_that_exist(start_server):
    table = Table(start_server(), players=0, start=False)
    answer = table.post("/bots", table.host, level="genius")
    assert_refused(answer, 422, "bad_level")
    assert "random, easy, normal, hard" in answer.json()["message"]


def test_bots_pause_when_nobody_is_there_and_go_on_after_a_restart(start_server):
    table = bots_only(start_server(request_presence=0), "battle-lines", ("random", "random"))
    assert assert_nothing_is_due(table) == 1
    table.server.restart()
    with table.socket() as watcher:
        hear(watcher, lambda state: state["status"] == "finished")


def test_a_bot_whose_search_fails_falls_back_to_a_simpler_level(start_server, caplog):
    table = bots_only(start_server(bot_timeout=0), "battle-lines", ("hard", "hard"))
    wait_until(lambda: table.state(table.host)["status"] == "finished")
    assert "The hard bot of battle-lines failed" in caplog.text


def test_bots_go_on_when_their_worker_dies(start_server):
    others = set(multiprocessing.active_children())
    table = bots_only(start_server(bot_pace=0.02), "battle-lines", ("normal", "normal"))
    with table.socket() as watcher:
        hear(watcher, lambda state: state["seq"] > 1)
        (worker,) = set(multiprocessing.active_children()) - others
        worker.kill()
        hear(watcher, lambda state: state["status"] == "finished")


def bot_asks(server):
    """An easy bot that is stuck, then a person, then a bot that could help."""
    table = Table(server, "parachute", players=0, start=False, deals=[STUCK])
    table.add_bots("easy")
    table.sit("Ann")
    table.add_bots("easy")
    table.start()
    wait_until(lambda: table.state()["invited"] == [1, 2], "the request")
    return table


def test_a_bot_that_asks_lets_people_answer_before_other_bots(start_server):
    table = bot_asks(start_server(help_wait=999))
    wait_until(lambda: live_room(table).auto_player.is_idle)
    assert assert_nothing_is_due(table) == 2
    table.post("/decline", table.tokens[1])
    events = wait_until(lambda: table.request("GET", "/events?since=2").json()["events"])
    assert (events[0]["event"], events[0]["seat"]) == ("assisted", 2)


def test_a_bot_that_asks_does_not_wait_for_ever(start_server):
    table = bot_asks(start_server(help_wait=0.2))
    wait_until(lambda: table.state()["awaited"] == [1], "the next turn")


@pytest.mark.parametrize(("deal", "seq"), [(EVERYONE_FITS, 3), (NOBODY_ELSE_FITS, 2)])
def test_bots_answer_a_request_one_way_or_the_other(start_server, deal, seq):
    table = Table(start_server(), "parachute", players=1, start=False, deals=[deal])
    table.add_bots("easy", "easy")
    table.start()
    table.move({"seat": 0, "move": "ask"})
    room_state = live_room(table).state
    wait_until(lambda: set(room_state.signalled("decline", 1)) == set(table.state()["invited"]))
    assert table.state()["seq"] == seq


def test_between_rounds_the_table_waits_for_everyone_present(start_server):
    server = start_server(round_pause=999)
    table = Table(
        server, "parachute", options={"rounds": 2, "jam": "crash"}, move_seconds=300, deals=[STUCK] * 2
    )
    with table.socket(table.tokens[0], page=True) as ann, table.socket(table.tokens[1], page=True) as ben:
        table.play(until=lambda state: state["view"]["round"] == 2)
        tell(ann, do="ready")
        wait_until(lambda: live_room(table).state.room.signals)
        assert "data-until" not in page_text(table)
        tell(ben, do="ready")
        hear(ann, "data-until")


def test_a_bot_stands_in_for_a_player_who_is_away_until_they_are_back(start_server):
    table = Table(start_server(away_after=0, stand_in_after=0.2, request_presence=0))
    away, state = table.mover()
    here = table.tokens[1 - state["seat"]]
    with table.socket(here, page=True) as socket:
        assert "has been away for" in hear(socket, "Let a bot stand in")
        assert command(table, here, "stand_in", seat=1 - state["seat"]) == "not_away"
        assert command(table, stranger(table.server), "stand_in", seat=state["seat"]) == "not_seated"
        tell(socket, do="stand_in", seat=state["seat"])
        hear(socket, 'data-seq="2"')
        with table.socket(away, page=True) as flicker:
            hear(flicker, "A bot is playing for you")
            assert table.state(away)["stand_ins"] == [state["seat"]]
            tell(flicker, do="come_back")
            hear(socket, "is back")
    assert not any(member.stand_in for member in live_room(table).state.room.members)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("parachute", {"rounds": 1, "jam": "crash"}),
        ("battle-lines", {"line": "pick_two", "ace_in_the_hole": True}),
    ],
)
def test_the_timer_alone_brings_a_match_to_its_end_and_the_log_says_so(start_server, game, options):
    deals = [EVERYONE_FITS] if game == "parachute" else []  # a shuffled one can crash before any move
    table = Table(start_server(timer_scale=0.0001), game, options=options, move_seconds=15, deals=deals)
    wait_until(lambda: table.state(table.host)["status"] == "finished")
    assert "ran out of time" in page_text(table)


def test_the_timer_survives_a_restart_and_downtime_is_not_charged(start_server):
    server = start_server(timer_scale=0.1)
    table = Table(server, move_seconds=15)
    ((_, deadline),) = live_room(table).presence.deadlines
    server.stop()
    wait_until(lambda: time.time() > deadline)
    server.start()
    with table.socket() as watcher:
        assert hear(watcher, lambda state: True)["seq"] == 1
        assert live_room(table).presence.deadlines[0][1] > deadline + 1.5
        hear(watcher, lambda state: state["seq"] == 2)


def test_the_timer_waits_for_answers_and_an_assist_starts_it_again(start_server):
    table = Table(start_server(), "parachute", deals=[EVERYONE_FITS], move_seconds=300)
    live = live_room(table)
    table.move({"seat": 0, "move": "ask"})
    assert live.presence.deadlines == ()
    command(table, table.tokens[1], "decline")
    command(table, table.tokens[2], "decline")
    ((_, first),) = live.presence.deadlines
    table.move({"seat": 1, "move": "assist", "card": "8H", "on": 0})
    assert live.presence.deadlines[0][1] > first


def test_a_bot_leaves_a_moment_to_take_a_lay_back_and_none_when_there_is_nothing_to_see(start_server):
    table = Table(
        start_server(bot_pace=60), "parachute", 1, start=False, deals=[EVERYONE_FITS], take_backs=True
    )
    table.add_bots("easy", "easy")
    table.start()
    state = live_room(table).state
    table.move({"seat": 0, "move": "ask"})
    table.move({"seat": 0, "move": "lay", "cards": ["8C"], "on": 0})
    assert pacing.paces(state, state.match, has_waited=False) == pacing.TAKE_BACK
    table.move({"seat": 0, "move": "end_turn"})
    assert pacing.paces(state, state.match, has_waited=False) == pacing.NOTHING_TO_SEE
