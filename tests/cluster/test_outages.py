"""While the database cannot save, moves are refused with a sentence. When it can, play goes on."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg
import pytest

from tests.cluster.databases import drop_connections, sql
from tests.cluster.tables import next_move, through
from tests.support.tables import Table, assert_refused, hear, tell
from tests.support.waiting import wait_until

pytestmark = pytest.mark.cluster


@contextmanager
def stopped(postgres, database):
    postgres.stop(signal.SIGQUIT)  # as in a crash: no checkpoint, and recovery at the next start
    try:
        yield
    finally:
        postgres.start()


@contextmanager
def frozen(postgres, database):
    postgres.process.send_signal(signal.SIGSTOP)  # first, so that it starts no more children
    pids = postgres.pids()
    try:
        for pid in pids:
            os.kill(pid, signal.SIGSTOP)
        yield
    finally:
        for pid in reversed(pids):
            os.kill(pid, signal.SIGCONT)


@contextmanager
def read_only(postgres, database):
    name = database.rpartition("/")[2]
    sql(postgres.url(), f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    drop_connections(database)
    yield
    sql(postgres.url(), f"ALTER DATABASE {name} RESET default_transaction_read_only")


@contextmanager
def reporting_a_full_disk(postgres, database):
    fail = "BEGIN RAISE disk_full; END"
    sql(database, f"CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS '{fail}'")
    for table in ("rooms", "alembic_version"):
        sql(database, f"CREATE TRIGGER no_room BEFORE UPDATE ON {table} EXECUTE FUNCTION no_room()")
    yield
    sql(database, "DROP FUNCTION no_room CASCADE")


@contextmanager
def locked(postgres, database):
    with psycopg.connect(database) as other_program:
        other_program.execute("LOCK rooms, alembic_version IN EXCLUSIVE MODE")
        yield


@pytest.mark.parametrize("outage", [stopped, frozen, read_only, reporting_a_full_disk, locked])
def test_moves_are_refused_in_an_outage_and_play_goes_on_after_it(
    start_server, postgres, database, caplog, outage
):
    here = Table(start_server(database_timeout=0.3))
    there = through(start_server(database_timeout=0.3), here)
    here.play(moves=3)
    token, sent = next_move(here)
    with there.socket() as watcher, there.socket(token) as mover:
        assert (
            hear(watcher, lambda state: True)["seq"] == hear(mover, lambda state: True)["seq"] == sent["seq"]
        )
        with outage(postgres, database), ThreadPoolExecutor() as pool:
            tell(mover, **sent)
            health = pool.submit(here.server.http.get, "/healthz")
            assert_refused(here.post("/moves", token, **sent), 503, "unavailable")
            assert_refused(health.result(), 503, "unavailable")
            refusal = hear(mover, lambda message: message.get("seq") != sent["seq"])
            assert refusal["error"] == "unavailable"
        wait_until(lambda: all(each.server.http.get("/healthz").is_success for each in (here, there)))
        assert there.post("/moves", token, **sent).status_code == 200
        seq = here.play(moves=3)["seq"]
        hear(watcher, lambda state: state["seq"] == seq)
    assert "The database is unavailable" in caplog.text
    assert postgres.password not in caplog.text
    assert "ERROR" not in caplog.text


def test_requests_do_not_wait_out_a_frozen_database_one_after_another(start_server, postgres, database):
    server = start_server(database_timeout=0.3)
    with frozen(postgres, database), ThreadPoolExecutor(40) as pool:
        # One time-out each would take longer than the client waits.
        answers = list(pool.map(server.http.get, ["/healthz"] * 40))
    assert {answer.status_code for answer in answers} == {503}


def test_connections_that_were_closed_while_idle_cost_no_refusal(start_server, database):
    table = Table(start_server(heartbeat_every=999))
    token, sent = next_move(table)
    wait_until(lambda: sql(database, "SELECT 1 FROM presence"))
    drop_connections(database)
    assert table.post("/moves", token, **sent).status_code == 200


def test_what_postgresql_cannot_take_is_a_refusal_and_no_fault(start_server, caplog):
    server = start_server()
    for path in ("/m/a%00b", "/lab/runs/a%00b"):
        assert server.http.get(path).status_code in (404, 422)
    assert not caplog.records
