"""A bot plays for whoever does not move, and they gain nothing by it."""

import pytest

from tests.support.deals import EVERYONE_FITS
from tests.support.players import Browser, history
from tests.support.tables import Table, command, hear, page_text, tell
from tests.support.waiting import wait_until

pytestmark = pytest.mark.both_databases
ONLY_SOCKETS = {"away_after": 0, "stand_in_after": 0, "request_presence": 0}


def test_the_timer_plays_the_whole_turn_says_so_once_and_then_waits_again(start_server):
    server = start_server(timer_scale=0.01)
    table = Table(server, "parachute", deals=[EVERYONE_FITS], move_seconds=300, options={"holding_cost": 3})
    wait_until(lambda: table.state(table.host)["awaited"] == [1], "the next turn")
    state = server.site.rooms.in_memory(table.id).state
    own = [entry["move"] for entry in (each.to_json() for each in state.match.log) if entry.get("seat") == 0]
    assert "lay" in own
    assert state.room.matches[-1].covered[0] == len(own)
    assert page_text(table, table.tokens[0]).count("You ran out of time") == 1
    assert 0 not in table.state()["stand_ins"]


def test_someone_away_who_runs_out_of_time_has_a_stand_in_until_they_say_that_they_are_back(start_server):
    server = start_server(timer_scale=0.001, bot_pace=60, **ONLY_SOCKETS)
    table = Table(server, "parachute", deals=[EVERYONE_FITS], move_seconds=15)
    with table.socket() as watcher:
        hear(watcher, lambda state: state["stand_ins"] == [0] and state["seq"] > 1)
    server.settings["timer_scale"] = 1
    server.restart()
    with table.socket(table.tokens[0]):
        assert table.state(table.tokens[0])["stand_ins"] == [0]
    assert table.post("/back", table.tokens[0]).json()["stand_ins"] == []


def test_a_match_that_bots_played_is_a_loss_or_nothing_and_never_a_best(start_server):
    server = start_server(timer_scale=0.0001)
    table = Table(server, move_seconds=15)
    wait_until(lambda: table.state(table.host)["status"] == "finished")
    winners = table.state()["result"]["winners"]
    for seat, token in enumerate(table.tokens):
        assert history(server, token)["matches"][0]["counts"] == (seat not in winners)
        page = Browser(server, token).page("/me")
        assert (page.find(id="matches-won").text, page.find(id="bests")) == ("0", None)
        assert page.select_one("#history .tag").text == ("a bot played" if seat in winners else "Lost")


def test_a_few_moves_by_a_stand_in_leave_the_match_its_players(start_server):
    server = start_server(**ONLY_SOCKETS)
    table = Table(server)
    away, state = table.mover()
    with table.socket(table.tokens[1 - state["seat"]], page=True) as other:
        tell(other, do="stand_in", seat=state["seat"])
        hear(other, 'data-seq="2"')
    table.post("/back", away)
    table.play()
    assert history(server, away)["matches"][0]["counts"]


def test_a_set_deal_counts_for_nothing_and_the_rematch_does(start_server):
    server = start_server()
    first = Table(server)
    first.play()
    table = Table(server, deals=first.request("GET", "/record").json()["log"][:1])
    table.play()
    assert command(table, table.host, "rematch") is None
    table.play()
    for token in table.tokens:
        assert [match["counts"] for match in history(server, token)["matches"]] == [True, False]
        assert "a known deal" in Browser(server, token).page("/me").text
