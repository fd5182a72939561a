"""Someone who is connected to any server is present on all of them."""

import signal
import time

import pytest

from app.rooms.cluster.reporter import BEATS_MISSED
from tests.cluster.databases import sql
from tests.cluster.tables import live_room, made_in_a_browser, through
from tests.support.deals import parachute_deal
from tests.support.tables import Table, command, hear, page_text, stranger, tell
from tests.support.waiting import wait_until

pytestmark = pytest.mark.cluster

ONLY_SOCKETS = {"away_after": 0, "stand_in_after": 0, "acting_host_after": 0, "request_presence": 0}
ANN, BEN = 2, 3  # the members after the host


def wait_for(table, **facts):
    live = live_room(table)
    wait_until(lambda: all(getattr(live.presence, name) == value for name, value in facts.items()), facts)


def test_a_player_on_another_server_is_not_away_until_they_leave(start_server):
    here = Table(start_server(**ONLY_SOCKETS))
    there = through(start_server(**ONLY_SOCKETS), here)
    with here.socket(here.tokens[0]):
        with there.socket(here.tokens[1]):
            wait_for(here, away=set())
            assert command(here, here.tokens[0], "stand_in", seat=1) == "not_away"
        wait_for(here, away={BEN})
        wait_for(there, away={BEN})


def test_a_request_to_one_server_counts_as_presence_on_the_other(start_server):
    here = Table(start_server(**ONLY_SOCKETS))
    there = through(start_server(**{**ONLY_SOCKETS, "request_presence": 999}), here)
    wait_for(here, away={ANN, BEN})
    there.state(here.tokens[1])
    wait_for(here, away={ANN})


def test_nobody_acts_for_a_host_who_is_on_another_server(start_server):
    here = made_in_a_browser(start_server(**ONLY_SOCKETS))
    with here.socket(here.sit("Ann")) as ann:
        hear(ann, lambda state: state["host"])
        with through(start_server(**ONLY_SOCKETS), here).socket(here.host):
            hear(ann, lambda state: not state["host"])
        hear(ann, lambda state: state["host"])


def test_watchers_are_counted_across_servers_and_one_browser_is_one_watcher(start_server):
    here = Table(start_server())
    there, guest = through(start_server(), here), stranger(here.server)
    with here.socket(guest), there.socket(guest), there.socket(here.tokens[0]):
        with here.socket(), there.socket(), there.socket() as last:
            last.recv(30)
            for table in (here, there):
                wait_for(table, watchers=4)
        for table in (here, there):
            wait_for(table, watchers=1)


def test_between_rounds_the_table_waits_for_a_reader_on_another_server(start_server):
    stuck, options = parachute_deal("7H", "2C", "8H", "6S"), {"rounds": 2, "jam": "crash"}
    here = Table(
        start_server(round_pause=999), "parachute", options=options, move_seconds=300, deals=[stuck] * 2
    )
    there = through(start_server(round_pause=999), here)
    with here.socket(here.tokens[0], page=True) as ann, there.socket(here.tokens[1], page=True) as ben:
        live = live_room(here)
        wait_until(lambda: live.audience.has_page_open(live.state.roster.by_id[BEN].player))
        here.play(until=lambda state: state["view"]["round"] == 2)
        tell(ann, do="ready")
        wait_until(lambda: live.state.room.signals)
        assert "data-until" not in page_text(here)
        tell(ben, do="ready")
        hear(ann, "data-until")


def test_a_silent_servers_people_go_away_and_are_back_when_it_is(start_server):
    here = Table(start_server(heartbeat_every=0.2, **ONLY_SOCKETS))
    there = through(start_server(process=True, heartbeat_every=0.2), here)
    with there.socket(here.tokens[1]):
        wait_for(here, away={ANN})
        there.server.process.send_signal(signal.SIGSTOP)
        try:
            wait_for(here, away={ANN, BEN})
        finally:
            there.server.process.send_signal(signal.SIGCONT)
        wait_for(here, away={ANN})


def test_an_outage_of_the_database_is_no_servers_death(start_server, database, postgres):
    beat = 0.3
    here = Table(start_server(heartbeat_every=beat, **ONLY_SOCKETS))
    there = through(start_server(heartbeat_every=beat, **ONLY_SOCKETS), here)
    with there.socket(here.tokens[1]):
        wait_for(here, away={ANN})
        (before,) = sql(database, "SELECT min(beats) FROM servers")[0]
        sql(database, "CREATE TABLE struck_off (id text)")
        sql(
            database,
            "CREATE RULE note AS ON DELETE TO servers DO ALSO INSERT INTO struck_off VALUES (OLD.id)",
        )
        postgres.stop()
        time.sleep(beat * (BEATS_MISSED + 1))  # the length of the outage
        postgres.start()
        wait_until(lambda: sql(database, "SELECT min(beats) FROM servers")[0][0] > before + 3)
        assert sql(database, "SELECT id FROM struck_off") == []
        wait_for(here, away={ANN})


def test_nothing_is_kept_of_a_room_that_left_memory_or_a_server_that_stopped(start_server, database):
    server = start_server(idle_room_after=0.2, sweep_every=0.1, request_presence=0)
    with Table(server).socket():
        wait_until(lambda: sql(database, "SELECT 1 FROM presence"))
    wait_until(lambda: not sql(database, "SELECT 1 FROM presence"))
    assert sql(database, "SELECT 1 FROM servers")
    server.stop()
    assert not sql(database, "SELECT 1 FROM servers")
