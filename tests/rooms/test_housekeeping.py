import pytest

from tests.support.players import history
from tests.support.tables import Table
from tests.support.waiting import wait_until

pytestmark = pytest.mark.both_databases
A_MOMENT = 0.5 / 86400  # in days


def exists(table):
    return table.request("GET").status_code == 200


def test_an_idle_room_leaves_memory_and_comes_back_as_it_was(start_server):
    server = start_server(idle_room_after=0.3, sweep_every=0.05, request_presence=0)
    idle, watched = Table(server), Table(server)
    with watched.socket():
        state = idle.play(moves=3)
        wait_until(lambda: [live.id for live in server.site.rooms] == [watched.id])
    assert idle.state(idle.tokens[state["seat"]]) == state


def test_a_room_does_not_leave_memory_under_a_visitor_who_is_on_the_way_in(start_server):
    server = start_server(idle_room_after=0, sweep_every=0.001, request_presence=0)
    table = Table(server)
    for _ in range(50):
        with table.socket() as socket:
            assert '"playing"' in socket.recv(timeout=30)
    wait_until(lambda: not list(server.site.rooms), "the room to leave memory")


def test_a_lobby_that_never_started_expires_and_a_match_is_kept(start_server):
    server = start_server(sweep_every=0.05)
    played, lobby = Table(server), Table(server, start=False)
    server.settings["lobby_days"] = A_MOMENT
    server.restart()
    wait_until(lambda: not exists(lobby))
    assert exists(played)


def test_a_retention_deletes_idle_rooms_with_their_matches(start_server):
    server = start_server(sweep_every=0.05)
    table = Table(server)
    table.post("/abandon", table.host)
    deleted = Table(server)
    deleted.post("/abandon", deleted.host)
    assert deleted.request("DELETE", token=deleted.host).status_code == 200
    replays = [history(server, each.tokens[0])["matches"][0]["replay"] for each in (table, deleted)]
    server.settings["retention_days"] = A_MOMENT
    server.restart()
    wait_until(lambda: not exists(table))
    wait_until(lambda: {server.http.get(replay).status_code for replay in replays} == {404})
    assert history(server, table.tokens[0])["matches"] == []
