"""A bot or a timer moves once, however many servers hold its room, and outlives any of them."""

import pytest

from engine.record import read_record
from tests.cluster.databases import sql
from tests.cluster.tables import live_room, through
from tests.support.tables import Table, hear, page_text
from tests.support.waiting import wait_until

pytestmark = pytest.mark.cluster


def bots_ready(server, **wanted):
    table = Table(server, players=0, start=False, **wanted)
    table.add_bots("random", "random")
    return table


def moves_of_the_finished(table):
    record = table.request("GET", "/record").json()
    assert read_record(record).replay().result.finished
    return sum("seat" in entry for entry in record["log"])


def count_thoughts(server, thoughts):
    """Have the server's bots take their first legal move, and note who chose."""

    async def choose(address, game_id, level, sight, seed):
        thoughts.append(server)
        return sight.legal[0]

    server.site.rooms.bots.choose = choose


def test_only_one_server_thinks_for_a_bot(start_server):
    servers, thoughts = [start_server(heartbeat_every=999, request_presence=0) for _ in range(2)], []
    for server in servers:
        count_thoughts(server, thoughts)
    here = bots_ready(servers[0])
    there = through(servers[1], here)
    with here.socket() as first, there.socket() as second:
        second.recv(30)
        wait_until(lambda: live_room(here).presence.watchers == live_room(there).presence.watchers == 2)
        here.start()
        for watcher in (first, second):
            hear(watcher, lambda state: state["status"] == "finished")
    assert len(thoughts) == moves_of_the_finished(here)
    assert len(set(thoughts)) == 1


def test_bots_pause_only_when_nobody_is_on_any_server(start_server):
    here = bots_ready(start_server(request_presence=0, bot_pace=999))
    there = through(start_server(bot_pace=999), here)
    here.start()
    live = live_room(here)
    assert live.auto_player.is_idle
    there.state(here.host)
    wait_until(lambda: not live.auto_player.is_idle)


def test_a_server_without_sockets_leaves_a_room_to_one_with_them_until_they_close(start_server):
    here = bots_ready(start_server())
    there, live = through(start_server(heartbeat_every=999), here), live_room(here)
    with there.socket() as watcher:
        wait_until(lambda: live.presence.watchers == 1)
        there.start()
        hear(watcher, lambda state: state["status"] == "finished")
        assert live.state.room.status != "finished"
    wait_until(lambda: live.state.room.status == "finished")


def test_a_timer_that_runs_on_two_servers_moves_once(start_server):
    here = Table(start_server(timer_scale=0.001), start=False, move_seconds=15)
    there = through(start_server(timer_scale=0.001), here)
    with here.socket(), there.socket() as watcher:
        watcher.recv(30)
        here.start()
        hear(watcher, lambda state: state["status"] == "finished")
    assert page_text(here).count("ran out of time") == moves_of_the_finished(here)


def test_bots_and_timers_go_on_when_their_server_dies(start_server, database):
    pace = {"bot_pace": 0.02, "timer_scale": 0.004}
    doomed = start_server(process=True, heartbeat_every=0.05, **pace)
    # Only the doomed server has had a request with a token, so it alone leads.
    survivor = start_server(heartbeat_every=0.3, request_presence=0, **pace)
    long_match = {"options": {"recycle": "all_cards", "max_hands": 1000}}
    tables = [bots_ready(doomed, **long_match), Table(doomed, start=False, move_seconds=15, **long_match)]
    elsewhere = [through(survivor, table) for table in tables]
    for table, other in zip(tables, elsewhere, strict=True):
        table.start()
        wait_until(lambda table=table: table.state()["seq"] > 1)
        other.state()
    wait_until(lambda: not live_room(elsewhere[0]).audience.leads())
    doomed.kill()
    for table in elsewhere:
        goal = table.state()["seq"] + 3
        wait_until(lambda table=table, goal=goal: table.state()["seq"] >= goal)
    wait_until(lambda: len(sql(database, "SELECT id FROM servers")) == 1)
