"""Matches over days, through the API."""

import asyncio
import time
from random import Random

import pytest

from app.clock import DAY
from app.rooms.waker import Waker
from tests.support.deals import parachute_deal
from tests.support.over_days import a_day_in, deadline_of, move_deadline, out_of_memory, stored
from tests.support.players import Browser, history
from tests.support.tables import Table, assert_refused, command, eager_move, hear, page_text, stranger, tell
from tests.support.waiting import wait_until

pytestmark = pytest.mark.both_databases
DEAL = parachute_deal("7H", "2H 2S 3H 3S 4H", "8C 8D 6C KC 2C", "9C 7D 5C 4C QC")


def miss_a_deadline(table):
    """Returns once the timer and the bots have done, with nobody there."""
    move_deadline(table, passed := time.time())

    def has_settled():
        due_at, deadline = stored(table, "due_at", "deadline")
        return due_at == deadline != passed

    wait_until(has_settled, "the timer")


def keep(table, seat, ranks):
    return table.request("PUT", "/keep", table.tokens[seat], json={"ranks": ranks})


def helped(table):
    wait_until(lambda: not table.state()["unanswered"], "the answers")
    return [(laid["card"], laid["by"]) for laid in table.state()["view"]["spread"][1:]]


@pytest.mark.parametrize(
    "wanted", [{"move_days": 0}, {"move_days": 15}, {"move_days": 1, "move_seconds": 30}]
)
def test_a_turn_is_one_to_fourteen_days_in_place_of_seconds(server, wanted):
    assert_refused(server.http.post("/api/rooms", json={"game": "parachute", **wanted}), 422, "bad_timer")


def test_each_turn_has_one_deadline_which_outlasts_a_restart(start_server):
    table = Table(server := start_server(), "parachute", deals=[DEAL], move_days=3)
    [first] = stored(table, "deadline")
    assert deadline_of(table) == pytest.approx(time.time() + 3 * DAY, abs=30)
    table.move({"seat": 0, "move": "ask"})
    helped(table)
    server.restart()
    assert stored(table, "deadline") == (first,)
    table.move({"seat": 0, "move": "end_turn"})
    assert stored(table, "deadline") > (first,)
    table.post("/abandon", table.host)
    assert (table.state()["deadline"], table.state()["move_days"]) == (None, 3)


def test_nobody_is_away_or_replaced_and_the_host_stays(start_server):
    server = start_server(
        away_after=0, stand_in_after=0, idle_stand_in_after=0, acting_host_after=0, request_presence=0
    )
    host = Browser(server)
    table = host.room("/rooms", game="battle-lines", move_days="1")
    table.sit("Ann", host.token)
    ben = table.sit("Ben")
    table.start()
    with table.socket(ben):
        assert command(table, ben, "stand_in", seat=0) == "not_away"
        assert not table.state(ben)["host"]
        assert "badge away" not in page_text(table, ben)


def test_a_match_starts_by_itself_once_and_only_once(server):
    table = Table(server, "parachute", players=3, start=False, move_days=1, starts_with=4)
    assert table.state()["status"] == "lobby"
    table.sit("Di")
    assert table.state()["deadline"]
    table.post("/abandon", table.host)
    command(table, table.host, "lobby")
    assert table.state()["status"] == "lobby"


def test_the_timer_plays_a_turn_with_nobody_there_and_the_third_miss_forfeits(start_server):
    table = Table(start_server(look_every=0.05), move_days=1)
    absent = table.state()["awaited"][0]
    for _ in range(3):
        table.play(until=lambda state: state["seat"] == absent)
        seq = table.state()["seq"]
        miss_a_deadline(table)
        wait_until(lambda: table.server.site.rooms.in_memory(table.id) is None, "the room to leave memory")
        assert table.state()["seq"] > seq or table.state()["status"] == "finished"
    state = table.state()
    assert (state["ending"], state["result"]["winners"]) == ("forfeit", [1 - absent])
    assert "missed three turns in a row" in page_text(table)


def test_a_move_starts_the_count_of_misses_again(start_server):
    table = Table(start_server(look_every=0.05), move_days=1)
    for misses in (True, True, False, True, True):
        table.play(until=lambda state: state["seat"] == 0)
        miss_a_deadline(table) if misses else table.play(moves=1)
    assert table.state()["status"] == "playing"


def test_in_parachute_a_bot_keeps_the_seat_until_its_owner_is_back(start_server):
    table = Table(start_server(look_every=0.05), "parachute", options={"rounds": 3}, move_days=1)
    for _ in range(3):
        assert table.state()["stand_ins"] == []
        table.play(until=lambda state: state["seat"] == 0)
        miss_a_deadline(table)
    assert table.state()["stand_ins"] == [0]
    assert table.post("/back", table.tokens[0]).json()["stand_ins"] == []


@pytest.mark.parametrize("visitor_first", [True, False])
def test_a_room_that_is_woken_just_as_someone_opens_it_stays_open(start_server, visitor_first):
    table = Table(server := start_server(request_presence=0), move_days=1)
    rooms = server.site.rooms

    async def open_and_wake():
        rooms.drop(rooms.in_memory(table.id))
        both = [rooms.open(table.id), Waker(rooms, rooms.settings).wake(table.id)]
        return next(filter(None, await asyncio.gather(*both[:: 1 if visitor_first else -1])))

    assert not server.run(open_and_wake()).closed


def test_a_deadline_that_passed_while_the_server_was_down_gets_an_hour_more(start_server):
    table = Table(server := start_server(), move_days=1)
    move_deadline(table, deadline := time.time() + 1)
    server.stop()
    wait_until(lambda: time.time() > deadline)
    server.start()
    wait_until(lambda: stored(table, "deadline") != (deadline,))
    assert deadline_of(table) == pytest.approx(time.time() + 3600, abs=30)
    assert table.state()["seq"] == 1
    assert "an hour more" in page_text(table)


def test_a_match_that_everyone_leaves_ends_by_itself_and_is_nobodys_win(start_server):
    table = Table(start_server(**a_day_in(0.2)), move_days=1)
    wait_until(lambda: stored(table, "status") == ("finished",), "the deadlines")
    winner = table.state()["result"]["winners"][0]
    assert not history(table.server, table.tokens[winner])["matches"][0]["counts"]


def test_bots_go_on_after_a_kill_with_nobody_there(start_server):
    server = start_server(process=True, bot_pace=600)
    table = Table(server, "parachute", players=1, start=False, deals=[DEAL], move_days=1)
    table.add_bots("normal", "easy")
    table.start()
    with table.socket():
        table.move({"seat": 0, "move": "end_turn"})
        server.kill()
    server.close()
    table.server = start_server()
    wait_until(lambda: stored(table, "deadline") != (None,), "the bots")
    assert table.state()["awaited"] == [0]


def test_retention_spares_a_room_with_a_deadline(start_server):
    server = start_server(retention_days=1e-9)
    slow, live = Table(server, move_days=1), Table(server)
    out_of_memory(slow)
    server.run(server.site.housekeeping.sweep())
    assert [each.request("GET").status_code for each in (slow, live)] == [200, 404]


@pytest.mark.parametrize(
    ("kept", "laid"),
    [([], [("6C", 1), ("5C", 2)]), (["6"], [("8C", 1), ("7D", 2)]), (["6", "8", "8"], [])],
)
def test_those_who_are_not_there_help_in_order_but_for_what_they_keep(server, kept, laid):
    table = Table(server, "parachute", deals=[DEAL], move_days=1)
    before = table.state(table.tokens[2]), page_text(table, table.tokens[2])
    assert keep(table, 1, kept).json()["keep"] == sorted(set(kept))
    assert (table.state(table.tokens[2]), page_text(table, table.tokens[2])) == before
    assert "keep" not in table.state()
    table.move({"seat": 0, "move": "ask"})
    assert helped(table) == laid
    assert table.state()["stand_ins"] == []


def test_standing_help_grants_the_askers_wish(server):
    table = Table(server, "parachute", deals=[DEAL], move_days=1)
    table.post("/say", table.tokens[0], say="want", rank="8")
    table.move({"seat": 0, "move": "ask"})
    assert helped(table)[0] == ("8C", 1)


def test_someone_who_is_there_is_waited_for_until_they_leave_or_the_wait_is_over(start_server):
    for help_wait in (600, 0.3):
        table = Table(start_server(help_wait=help_wait), "parachute", deals=[DEAL], move_days=1)
        with table.socket(table.tokens[1]) as ben:
            ben.recv(30)
            table.move({"seat": 0, "move": "ask"})
            hear(ben, lambda state, wait=help_wait: state["unanswered"] == ([1] if wait > 1 else []))
        assert helped(table) == [("6C", 1)]
        table.server.close()


def test_what_cannot_be_kept(server):
    table = Table(server, "parachute", move_days=1)
    for ranks in (["10"], "7", [7]):
        assert_refused(keep(table, 0, ranks), 422, "malformed")
    assert_refused(table.request("PUT", "/keep", stranger(server), json={"ranks": []}), 403, "not_seated")
    for other in (Table(server, "parachute"), Table(server, move_days=1)):
        assert_refused(keep(other, 0, ["7"]), 409, "no_keep")


def test_a_player_looks_back_with_their_own_eyes_and_no_others(server):
    table = Table(server, "parachute", deals=[DEAL], move_days=1)
    table.move({"seat": 0, "move": "end_turn"})
    table.move({"seat": 1, "move": "lay", "cards": ["8C"], "on": 0})
    with table.socket(table.tokens[0], page=True) as ann:
        ann.recv(30)
        tell(ann, do="look", at=1)
        past = hear(ann, "data-present")
    assert "2 of hearts" in past
    assert "of clubs" not in past


def test_the_home_page_counts_the_waiting_matches_and_leads_to_the_most_pressing(server):
    ann, tables = Browser(server), []
    for days in (7, 1, 3):
        tables.append(
            table := ann.room("/rooms", game="parachute", move_days=str(days), name="Ann", bots="easy,easy")
        )
        wait_until(lambda table=table: table.state()["awaited"] == [0])
    ann.room("/rooms", game="parachute", name="Ann", bots="easy,easy")
    assert ann.page("/").find(id="matches-waiting").text == "Your turn in 3 matches"
    assert ann.get("/me/next").headers["location"] == f"/r/{tables[1].id}"
    tables[1].request("DELETE", token=ann.token)
    assert ann.get("/me/waiting").json() == {"waiting": 2}
    assert Browser(server).get("/me/next").headers["location"] == "/"


@pytest.mark.parametrize("restarts", [2, pytest.param(999, marks=pytest.mark.sweep)])
@pytest.mark.parametrize(("game", "options"), [("battle-lines", {}), ("parachute", {"rounds": 1})])
def test_a_whole_match_with_one_player_at_a_time_and_restarts_between(start_server, game, options, restarts):
    server, rng, visits = start_server(), Random(1), 0
    table = Table(server, game, options=options, move_days=1)
    while (state := table.state())["status"] == "playing":
        seat = state["awaited"][0]
        with table.socket(table.tokens[seat]) as socket:
            state = hear(socket, lambda _: True)
            while seat in state["awaited"]:
                move, seq = eager_move(state["legal"], rng), state["seq"]
                if move["move"] == "end_turn" and not state["view"]["turn"]["asked"]:
                    move = {"seat": seat, "move": "ask"}
                tell(socket, seq=seq, move=move)
                state = hear(socket, lambda state, seq=seq: state["seq"] > seq and not state["unanswered"])
        if (visits := visits + 1) <= restarts:
            server.restart()
    assert state["ending"] == "played"
    assert all(history(server, token)["matches"][0]["counts"] for token in table.tokens)
