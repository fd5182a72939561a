"""The Watch page and Watch TV."""

import re

import pytest

from app.features.watching import listings
from app.web.http.tokens import COOKIE
from tests.support.streams import first_look
from tests.support.tables import Table, command, page_text, stranger
from tests.support.waiting import wait_until

pytestmark = pytest.mark.both_databases


def listed(server):
    return re.findall(r'id="listed-(\w{9})"', server.http.get("/watch").text)


def on_tv(server):
    return re.fullmatch(r"/r/(\w+)\?tv", server.http.get("/tv").headers["location"])[1]


def test_a_listed_match_shows_until_everyone_has_left(start_server):
    server = start_server(away_after=0.2, request_presence=0)
    table, private = Table(server, listed=True), Table(server)
    scores = table.play(moves=4)["result"]["scores"]
    with table.socket(table.tokens[0]), private.socket(private.tokens[0]), table.socket():
        wait_until(lambda: "1 watching" in server.http.get("/watch").text)
        assert listed(server) == [table.id]
        text = re.sub(r"<[^>]+>", "", server.http.get("/watch").text)
        assert re.search(rf"Ann {scores[0]} +Ben {scores[1]}\s+Hand \d", text)
    wait_until(lambda: listed(server) == [])


def test_a_lobby_is_offered_only_if_its_host_asks_and_one_tap_takes_a_seat(start_server):
    server = start_server()
    table = Table(server, players=["Ann"], start=False, listed=True)
    assert listed(server) == []
    assert command(table, table.tokens[0], "set_listings", wants_players="on") == "not_host"
    command(table, table.host, "set_listings", wants_players="on")
    assert listed(server) == [table.id]
    first, late = (server.http.post(f"/r/{table.id}/sit", data={"name": "Ann"}) for _ in range(2))
    assert first.headers["location"] == late.headers["location"] == f"/r/{table.id}"
    assert table.state(first.cookies[COOKIE])["seat"] == 1
    assert table.state()["players"] == ["Ann", "Ann 2"]
    assert listed(server) == []


def test_with_nobody_playing_all_viewers_share_bots_who_play_only_while_watched(start_server):
    server = start_server()
    (room_id,) = {on_tv(server) for _ in range(3)}
    table = Table.existing(server, room_id, None)
    page_text(table)
    assert table.state()["seq"] == 1
    assert command(table, stranger(server), "say", text="Hello") == "bots_only"
    with table.socket(page=True, max_queue=None):
        wait_until(lambda: table.state()["status"] == "finished")
    assert first_look(server, f"/tv/next?watching={room_id}") == [{"type": "alive"}]
    assert table.state()["match"] == 2
    server.restart()
    assert on_tv(server) == room_id


def test_when_the_bots_room_has_had_its_matches_another_takes_its_place(start_server):
    server = start_server(max_room_matches=1)
    table = Table.existing(server, on_tv(server), None)
    with table.socket(page=True, max_queue=None):
        wait_until(lambda: table.state()["status"] == "finished")
    assert on_tv(server) == on_tv(server) != table.id


def test_tv_takes_the_match_with_the_larger_audience_and_stays_until_it_ends(start_server):
    server = start_server()
    quiet, popular = Table(server, listed=True), Table(server, listed=True)

    def next_after(table):
        return first_look(server, f"/tv/next?watching={table.id}")

    with popular.socket(max_queue=None), popular.socket(max_queue=None):
        wait_until(lambda: on_tv(server) == popular.id)
        assert next_after(quiet) == [{"type": "alive"}]
        popular.play()
        assert next_after(popular) == [{"type": "go", "address": f"/r/{quiet.id}?tv"}]


def test_lobbies_from_one_address_leave_room_for_anothers(start_server, monkeypatch):
    monkeypatch.setattr(listings, "MOST_LISTED", 3)
    server = start_server()
    tables = [Table(server, players=0, start=False) for _ in range(5)]
    for table in tables:
        command(table, table.host, "set_listings", wants_players="on")
    server.site.rooms.in_memory(tables[-1].id).address = "another"
    assert listed(server) == [tables[0].id, tables[1].id, tables[-1].id]


def test_tv_leaves_a_match_that_waits_for_someone_though_the_other_has_it_open(start_server):
    server = start_server(away_after=0, request_presence=0)
    table = Table(server, listed=True)
    mover = table.state()["awaited"][0]

    def is_on_tv():
        return table.id in server.http.get("/tv").headers["location"]

    with table.socket(table.tokens[1 - mover]):
        with table.socket(table.tokens[mover]):
            wait_until(is_on_tv, "the match to be on")
        wait_until(lambda: not is_on_tv(), "TV to move on")
