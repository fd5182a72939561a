"""The deal of the day."""

import re

import pytest

from app.features.daily import rules as daily
from tests.support.daily import on_day, start_daily
from tests.support.players import Browser, error_of, history, known_token, play_beside_bots
from tests.support.tables import Table, assert_refused, bearer, command

pytestmark = pytest.mark.both_databases


def log_of(table):
    return table.request("GET", "/record", table.tokens[0]).json()["log"]


@pytest.mark.parametrize("game", ["battle-lines", "parachute"])
def test_the_same_moves_meet_the_same_cards_and_answers_also_after_a_restart(start_server, game):
    server = start_server()
    first = start_daily(server, game)
    score = play_beside_bots(first)["result"]["scores"][0]
    server.restart()
    second = start_daily(server, game)
    state = play_beside_bots(second)
    assert log_of(first) == log_of(second)
    assert (len(state["players"]), state["can_take_back"]) == (2 if game == "battle-lines" else 4, False)
    assert start_daily(server, game, first.tokens[0]).id == first.id != second.id
    assert server.http.get(f"/api/daily/{game}").json() == {"date": daily.today(), "counts": {str(score): 2}}

    shown = Browser(server, first.tokens[0]).page("/daily").find(id=game)
    assert [shown.find(class_=name).text for name in ("score", "place", "run")] == [str(score), "1 of 2", "1"]
    assert shown.find(class_="bot").text.isdigit()
    assert re.fullmatch(rf"[^:]+(: Battle Lines,[^:]+)?: I scored {score}\. .*/daily", shown.textarea.text)
    assert "Ann" not in shown.text


@pytest.mark.sqlite_only
def test_another_site_and_another_day_have_other_cards(start_server, tmp_path, monkeypatch):
    def hands(server):
        table = start_daily(server, "parachute")
        return [seat["hand"] for seat in table.state(table.tokens[0])["view"]["seats"]]

    server, elsewhere = (start_server(database=f"sqlite:///{tmp_path}/{name}", bot_pace=999) for name in "ab")
    on_day(monkeypatch, "2030-01-31")
    today = hands(server)
    assert today == hands(server) != hands(elsewhere)
    on_day(monkeypatch, "2030-02-01")
    assert hands(server) != today


def test_until_its_day_is_over_only_those_who_have_played_it_see_it(start_server, monkeypatch):
    on_day(monkeypatch, "2030-01-31")
    server = start_server()
    done, peer, late = start_daily(server), start_daily(server), start_daily(server)
    for table in (done, peer):
        play_beside_bots(table)
    replay = history(server, done.tokens[0])["matches"][0]["replay"].removeprefix(server.url)
    api = [f"/api/rooms/{done.id}{part}" for part in ("", "/events", "/record", "/odds")]
    paths = [*api, f"/r/{done.id}", *(replay + part for part in ("", "/record", "/review", "/again"))]

    def statuses(token):
        return {server.http.get(path, headers=bearer(token)).status_code for path in paths}

    assert statuses(None) == statuses(known_token(server)) == statuses(late.tokens[0]) == {403}
    assert statuses(done.tokens[0]) == statuses(peer.tokens[0]) == {200}
    for form in ("/again", "/retry"):
        assert error_of(Browser(server).post(replay + form, at=0, seat=0)) == (403, "daily_unplayed")
    with done.socket() as socket, pytest.raises(Exception, match="4403"):
        socket.recv(10)

    on_day(monkeypatch, "2030-02-01", "11:59")
    assert statuses(None) == {403}
    on_day(monkeypatch, "2030-02-01", "12:00")
    assert statuses(None) == {200}
    play_beside_bots(late)
    assert server.http.get("/api/daily/battle-lines").json() == {"date": "2030-02-01", "counts": {}}
    page = Browser(server, late.tokens[0]).page("/daily?day=2030-01-31")
    assert page.select_one("#battle-lines .place").text == "1 of 3"
    play_beside_bots(start_daily(server, token=late.tokens[0]))
    assert Browser(server, late.tokens[0]).page("/daily").select_one("#battle-lines .run").text == "2"


def test_there_is_one_try_on_all_of_a_players_devices(start_server):
    server = start_server()
    table = start_daily(server)
    phone, laptop = Browser(server, table.tokens[0]), Browser(server)
    phone.link(laptop)
    assert laptop.goes_to("/daily/battle-lines") == f"/r/{table.id}"
    assert command(table, phone.token, "forfeit") == "no_forfeit"
    assert_refused(table.post("/forfeit", phone.token), 409, "no_forfeit")
    score = play_beside_bots(table)["result"]["scores"][0]
    assert command(table, phone.token, "rematch") == "arranged_table"
    assert command(table, phone.token, "delete") == "not_host"
    assert laptop.goes_to("/daily/battle-lines") == "/daily#battle-lines"
    assert laptop.page("/daily").select_one("#battle-lines .score").text == str(score)
    assert_refused(server.http.get("/api/daily/chess"), 404, "not_found")


@pytest.mark.parametrize(
    ("played", "run"), [((), 0), ((1,), 0), ((2,), 1), ((3,), 1), ((1, 2), 2), ((1, 3), 1), ((1, 2, 3), 3)]
)
def test_a_run_of_days_lasts_until_a_whole_day_is_missed(played, run):
    assert daily.run_of_days({f"2030-03-0{day}" for day in played}, "2030-03-03") == run


def test_a_run_of_days_goes_by_the_players_own_dates(start_server, monkeypatch):
    server, token = start_server(), None
    # In Los Angeles these are 3 pm on one day and 5 pm on the next.
    for in_utc, time, own in (("2030-03-04", "23:00", "2030-03-04"), ("2030-03-06", "01:00", "2030-03-05")):
        on_day(monkeypatch, in_utc, time)
        table = start_daily(server, token=token, date=own)
        token, score = table.tokens[0], play_beside_bots(table)["result"]["scores"][0]
    assert Browser(server, token).page(f"/daily?today={own}").select_one("#battle-lines .run").text == "2"
    assert server.http.get(f"/api/daily/battle-lines?date={own}").json()["counts"] == {str(score): 1}


@pytest.mark.sqlite_only
def test_a_deal_can_be_started_only_while_it_is_that_day_somewhere(start_server, monkeypatch):
    server = start_server()
    on_day(monkeypatch, "2030-01-31", "10:30")
    assert len({start_daily(server, date=day).id for day in ("2030-01-30", "2030-01-31", "2030-02-01")}) == 3
    for day in ("2030-01-29", "2030-02-02", "31/01/2030", "2030-02-30"):
        answer = server.http.post("/api/daily/parachute", json={"name": "Ann", "date": day})
        assert_refused(answer, 422, "bad_date")
    pages = [server.http.get(f"/daily?day={day}") for day in ("0001-01-01", "9999-12-31", "soon")]
    assert [page.status_code for page in pages] == [200, 200, 422]
    assert Browser(server, known_token(server)).get("/daily?day=0001-01-01").status_code == 200


def test_a_remembered_name_that_is_refused_now_does_not_bar_the_one_tap(start_server):
    me = Browser(start_server())
    room_id = me.goes_to("/daily/battle-lines", name="You").removeprefix("/r/")
    assert Table.existing(me.server, room_id, None).state(me.token)["players"][0] == "Player"
