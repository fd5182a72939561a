"""Any server can serve any room."""

import json
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from websockets.exceptions import ConnectionClosed

from engine.record import read_record
from tests.cluster.databases import drop_connections, silence, sql
from tests.cluster.tables import next_move, through
from tests.support.deals import EVERYONE_FITS
from tests.support.tables import Table, assert_refused, command, eager_move, hear, tell
from tests.support.waiting import wait_until

pytestmark = pytest.mark.cluster


def test_players_on_different_servers_play_a_match_chat_and_rematch(start_server):
    here = Table(start_server(), listed=True)
    there, rng = through(start_server(), here), Random(0)
    assert f"/r/{here.id}" in there.server.http.get("/watch").text
    with here.socket(here.tokens[0]) as ann, there.socket(here.tokens[1]) as ben:
        sockets, seq = (ann, ben), 0
        while True:
            states = [hear(socket, lambda state, seq=seq: state["seq"] > seq) for socket in sockets]
            seq = states[0]["seq"]
            if states[0]["status"] == "finished":
                break
            seat = states[0]["awaited"][0]
            tell(sockets[seat], seq=seq, move=eager_move(states[seat]["legal"], rng))
        assert states[0]["result"] == states[1]["result"]
        assert read_record(there.request("GET", "/record").json()).replay().result.finished

        with there.socket(page=True) as watcher:
            watcher.recv(30)
            assert command(here, here.tokens[0], "say", text="Once more?") is None
            hear(watcher, "Once more?")
        assert command(here, here.tokens[0], "rematch") is None
        assert command(there, here.tokens[1], "rematch") is None
        for socket in sockets:
            hear(socket, lambda state: state["match"] == 2)


def test_table_talk_is_heard_and_ended_through_either_server(start_server):
    here = Table(start_server(), "parachute", deals=[EVERYONE_FITS])
    there = through(start_server(), here)
    with there.socket(here.tokens[1], page=True) as ben, there.socket() as watcher:
        ben.recv(30)
        here.post("/say", here.tokens[0], say="want", rank="T")
        hear(ben, "Leave me a 10")
        hear(watcher, lambda state: state["talk"] == [{"seat": 0, "say": "want", "rank": "T"}])
    there.move({"seat": 0, "move": "lay", "cards": ["8C"], "on": 0})
    wait_until(lambda: here.state()["talk"] == [], "the wish to end")


def test_the_same_move_through_both_servers_at_once_counts_once(start_server):
    here = Table(start_server())
    both, made = (here, through(start_server(), here)), []
    with ThreadPoolExecutor() as pool:
        while here.state()["status"] == "playing":
            token, sent = next_move(here)
            posts = [pool.submit(table.post, "/moves", token, **sent) for table in both]
            counted, refused = sorted((post.result() for post in posts), key=lambda each: each.status_code)
            assert counted.status_code == 200
            assert_refused(refused, 409, "stale_move")
            made.append(sent["move"])
    assert here.request("GET", "/record").json()["log"][1:] == made


def test_a_server_that_has_not_heard_catches_up_before_it_answers(start_server, database):
    here = Table(start_server(), players=0, start=False)
    there = through(start_server(), here)
    assert there.state()["players"] == []
    silence(database)
    ann = here.sit("Ann")
    assert there.state(ann)["seat"] == 0
    with there.socket(here.sit("Ben")) as ben:
        assert json.loads(ben.recv(30))["seat"] == 1
    sql(database, "DELETE FROM rooms")
    assert_refused(there.request("GET"), 404, "no_such_room")


def test_a_server_that_has_not_heard_takes_nothing_for_already_done(start_server, database):
    here = Table(start_server())
    there = through(start_server(), here)
    silence(database)
    with there.socket(here.host, page=True) as host:
        host.recv(30)
        assert here.post("/abandon", here.host).status_code == 200
        # While a match is in play, as this server still believes, a rematch is nothing to do.
        tell(host, do="rematch")
        tell(host, do="ping")
        hear(host, '{"now"')
    assert here.state()["match"] == 2


def test_a_listener_that_was_away_catches_its_rooms_up(start_server, database):
    here = Table(start_server())
    there = through(start_server(), here)
    silence(database)
    with there.socket() as watcher:
        watcher.recv(30)
        seq = here.play(moves=3)["seq"]
        drop_connections(database)
        hear(watcher, lambda state: state["seq"] == seq)


def test_deleting_a_room_closes_its_sockets_on_other_servers(start_server):
    here = Table(start_server())
    with through(start_server(), here).socket() as watcher, here.socket(here.host, page=True) as host:
        watcher.recv(30)
        tell(host, do="delete")
        with pytest.raises(ConnectionClosed, match="4404"):
            hear(watcher, "this never comes")
