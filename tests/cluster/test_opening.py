"""Opening a PostgreSQL database."""

import sys
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from app.store import backends, schema
from app.store.errors import UnusableDatabase
from app.store.postgres import MIGRATION_LOCK
from deploy.programs import free_port
from tests.cluster.databases import new_database, sql
from tests.support.tables import Table
from tests.support.waiting import wait_until

pytestmark = pytest.mark.cluster


def opened(url):
    engine = backends.connect(backends.read_url(url), timeout=1)
    schema.migrate(engine)
    return engine


def test_servers_that_start_together_migrate_once(start_server, database):
    waiting = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
    with ThreadPoolExecutor() as pool:
        # Holding the lock lines them up, each having seen an empty database.
        with psycopg.connect(database, autocommit=True) as starter:
            starter.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
            starting = [pool.submit(start_server, process=True) for _ in range(2)]
            wait_until(lambda: sql(database, waiting) == [(2,)], timeout=60)
        first, second = (each.result() for each in starting)
    assert second.http.get(f"/api/rooms/{Table(first).id}").status_code == 200
    assert len(sql(database, "SELECT * FROM alembic_version")) == 1


def test_a_postgres_url_is_a_postgresql_one(database):
    opened(database.replace("postgresql:", "postgres:"))
    assert sql(database, "SELECT count(*) FROM rooms") == [(0,)]


def test_a_read_sees_one_moment(database):
    engine, count = opened(database), "SELECT count(*) FROM servers"
    with backends.for_writing(engine).begin() as connection:  # the read below gets this connection next
        connection.exec_driver_sql(count)
    with engine.begin() as connection:
        assert connection.exec_driver_sql(count).scalar() == 0
        sql(database, "INSERT INTO servers VALUES ('late', 0)")
        assert connection.exec_driver_sql(count).scalar() == 0
    engine.dispose()


@pytest.mark.parametrize(("asked", "kept"), [("off", "on"), ("remote_apply", "remote_apply")])
def test_a_commit_always_waits_for_the_disk(database, asked, kept):
    engine = opened(f"{database}?options=-c synchronous_commit%3D{asked}")
    with engine.begin() as connection:
        assert connection.exec_driver_sql("SHOW synchronous_commit").scalar() == kept
    engine.dispose()


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://cardtable:hunter2@127.0.0.1:{port}/postgres", "password authentication failed"),
        (
            "postgresql://cardtable@127.0.0.1:{port}/postgres?password=hunter2",
            "password authentication failed",
        ),
        ("postgresql://cardtable:hunter2@127.0.0.1:{port}/postgres?colour=red", "colour"),
        ("postgresql://cardtable:hunter2@127.0.0.1:{closed}/postgres", "Connection refused"),
        ("postgresql://cardtable:my@hunter2@127.0.0.1:{port}/postgres", "%40"),
        ("postgresql://cardtable:hunter2", "must be a URL"),
    ],
)
def test_a_database_that_cannot_be_opened_is_named_with_its_cause_and_no_password(postgres, url, cause):
    with pytest.raises(UnusableDatabase, match=cause) as refusal:
        opened(url.format(port=postgres.port, closed=free_port()))
    assert "hunter2" not in refusal.value.message
    assert "\n" not in refusal.value.message


def test_another_programs_database_is_left_untouched(database):
    sql(database, "CREATE TABLE invoices (id int)")
    with pytest.raises(UnusableDatabase, match="another program's tables"):
        opened(database)
    assert sql(database, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == [("invoices",)]


def test_a_database_that_cannot_hold_every_name_is_refused(postgres):
    with (
        new_database(postgres, "ENCODING LATIN1 TEMPLATE template0") as url,
        pytest.raises(UnusableDatabase, match="UTF8"),
    ):
        opened(url)


def test_without_the_driver_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(UnusableDatabase, match=r"pip install '\.\[postgres\]"):
        opened("postgresql://127.0.0.1/cards")
