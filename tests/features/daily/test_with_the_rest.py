"""The deal of the day, crossed with replays, devices and deleted rooms."""

from random import Random

import pytest

from tests.support.daily import on_day, start_daily
from tests.support.players import Browser, error_of, known_token, play_beside_bots, replay_of
from tests.support.tables import Table, assert_refused, bearer, command

pytestmark = pytest.mark.both_databases


def finisher(server, rng=None):
    table = start_daily(server)
    return Browser(server, table.tokens[0]), play_beside_bots(table, rng=rng)["result"]["scores"][0]


def shown_score(browser):
    return int(browser.page("/daily").select_one("#battle-lines .score").text)


@pytest.mark.parametrize("way", ["again", "retry"])
def test_a_room_that_is_made_from_it_keeps_its_secret_also_once_deleted(start_server, monkeypatch, way):
    on_day(monkeypatch, "2030-01-31")
    server = start_server()
    (me, _), (peer, _), stranger = finisher(server), finisher(server), Browser(server, known_token(server))
    room = me.room(f"{replay_of(server, me.token)}/{way}", at=0, seat=0)
    if way == "again":
        assert_refused(room.post("/seats", name="Eve"), 403, "daily_unplayed")
        assert error_of(stranger.post(f"/r/{room.id}/sit")) == (403, "daily_unplayed")
        room.sit("Ann", me.token)
        room.sit("Ben", peer.token)
        room.start()
    assert command(room, me.token, "list") == "not_listable"
    assert room.post("/abandon", me.token).status_code == 200
    replay = replay_of(server, me.token)
    assert command(room, me.token, "lobby") is None
    grandchild = me.room(f"{replay}/again")

    def statuses(token, *paths):
        return {server.http.get(path, headers=bearer(token)).status_code for path in paths}

    of_match = (replay, f"{replay}/record", f"/r/{grandchild.id}")
    everything = (*of_match, f"/r/{room.id}", f"/api/rooms/{room.id}/record")
    assert statuses(None, *everything) == statuses(stranger.token, *everything) == {403}
    assert statuses(me.token, *everything) == statuses(peer.token, *everything) == {200}
    assert room.request("DELETE", token=me.token).status_code == 200
    server.restart()
    assert (statuses(stranger.token, *of_match), statuses(peer.token, *of_match)) == ({403}, {200})
    on_day(monkeypatch, "2030-02-01")
    assert statuses(None, *of_match) == {200}


def test_finished_on_a_lent_seat_it_has_one_score_on_both_devices(start_server):
    server = start_server()
    table = start_daily(server)
    laptop, phone = Browser(server, table.tokens[0]), Browser(server)
    laptop.lend(phone, f"/r/{table.id}")
    score = play_beside_bots(Table.existing(server, table.id, None, [phone.token]))["result"]["scores"][0]
    for device in (laptop, phone):
        assert shown_score(device) == score
        assert device.get(f"{replay_of(server, laptop.token)}/review").status_code == 200
        assert device.goes_to("/daily/battle-lines") == "/daily#battle-lines"
    assert server.http.get("/api/daily/battle-lines").json()["counts"] == {str(score): 1}


def test_a_device_that_is_signed_out_starts_a_try_of_its_own_under_no_old_name(start_server):
    server = start_server()
    table = start_daily(server)
    phone, laptop = Browser(server, table.tokens[0]), Browser(server)
    phone.link(laptop)
    laptop.sign_out(phone)
    fresh = phone.room("/daily/battle-lines", name="Ann")
    assert fresh.id != table.id == laptop.room("/daily/battle-lines").id
    assert (fresh.state(phone.token)["seat"], fresh.state(phone.token)["players"][0]) == (0, "Player")


@pytest.mark.parametrize("finished_before_link", [0, 1, 2])
@pytest.mark.parametrize("maker", [0, 1])
def test_of_two_tries_the_first_to_be_finished_stays(start_server, finished_before_link, maker):
    server = start_server()
    tables, scores = [start_daily(server) for _ in range(2)], []
    devices = [Browser(server, table.tokens[0]) for table in tables]
    for number in range(3):
        if number == finished_before_link:
            devices[maker].link(devices[1 - maker])
        if number < 2:
            scores.append(play_beside_bots(tables[number], rng=Random(number))["result"]["scores"][0])
    assert server.http.get("/api/daily/battle-lines").json()["counts"] == {str(scores[0]): 1}
    assert start_daily(server, token=devices[1].token).id == tables[0].id
