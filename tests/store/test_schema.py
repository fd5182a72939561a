import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import insert
from sqlmodel import SQLModel

import app.main  # noqa: F401 - so that every table is declared
from app.settings import Settings
from app.store import backends, schema
from app.store.errors import UnusableDatabase
from app.store.store import Store
from app.store.tables import notes
from engine.record import read_record
from tests.support.docs import ROOT
from tests.support.players import Browser
from tests.support.released import RELEASED, holds, kept_by
from tests.support.tables import Table, page_text

pytestmark = pytest.mark.both_databases


def migrated(database):
    engine = backends.connect(backends.read_url(database), timeout=1)
    schema.migrate(engine)
    return engine


def test_the_migrations_make_exactly_the_models_tables(database):
    engine = migrated(database)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []
    engine.dispose()


@pytest.mark.sqlite_only
def test_commits_are_durable_and_foreign_keys_hold(database):
    engine = migrated(database)
    with engine.connect() as connection:
        pragmas = [
            connection.exec_driver_sql(f"PRAGMA {name}").scalar()
            for name in ("journal_mode", "synchronous", "foreign_keys")
        ]
    engine.dispose()
    assert pragmas == ["wal", 2, 1]


@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (
            "CREATE TABLE alembic_version (version_num TEXT); INSERT INTO alembic_version VALUES ('9999')",
            "newer Cardtable",
        ),
        ("CREATE TABLE invoices (id)", "another program's tables"),
    ],
)
def test_a_database_that_is_not_this_releases_is_refused_untouched(database, tmp_path, script, cause):
    with closing(sqlite3.connect(tmp_path / "rooms.db")) as connection:
        connection.executescript(script)
    before = (tmp_path / "rooms.db").read_bytes()
    with pytest.raises(UnusableDatabase, match=cause):
        migrated(database)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


@pytest.mark.sqlite_only
@pytest.mark.parametrize("release", RELEASED, ids=lambda path: path.stem)
def test_a_released_database_opens_whole_and_its_matches_go_on(start_server, tmp_path, release):
    shutil.copy(release.with_suffix(".sqlite"), tmp_path / "rooms.db")
    server = start_server(lobby_days=10**6, bot_pace=999)
    for kept in kept_by(release)["plain_rooms"]:
        table = Table.existing(server, kept["id"], kept["host"], kept["tokens"])
        for token, state in zip((None, *table.tokens), kept["states"], strict=True):
            assert holds(table.state(token), state)
        assert all(words in page_text(table) for words in kept["shows"])
        for number, record in enumerate(kept["records"], 1):
            assert holds(table.request("GET", f"/record?match={number}").json(), record)
            assert read_record(record).replay().result.finished
        if kept["states"][0]["status"] == "playing":
            assert table.play()["ending"] == "played"


@pytest.mark.sqlite_only
def test_an_sqlite_that_is_too_old_is_refused_with_the_cause(database, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(UnusableDatabase, match=r"needs SQLite 3\.34 or later"):
        Store(Settings(database=database))


def test_the_first_releases_news_is_told_in_each_readers_language(start_server, database):
    sentences = [
        "The host ended the match.",
        "Ann left the match, and forfeits it.",
        "Ann ran out of time, so the table moved for them.",
        "\u2068שרה\u2069 would like to play.",
        "The host handed Ann's seat to <Zoë>.",
        "A bot stands in for Ann.",
        "Ann is back.",
        "The host removed Guest 7.",
        "These cards come from a replay. Seat 3 players to get the same hands.",
    ]
    server = start_server()
    table = Table(server, start=False)
    server.stop()
    engine = backends.connect(backends.read_url(database), 5)
    with backends.for_writing(engine).begin() as connection:
        blank = {"room_id": table.id, "match": 1, "seq": 0, "kind": "news", "name": "", "facts": {}}
        connection.execute(
            insert(notes), [blank | {"number": at, "text": text} for at, text in enumerate(sentences, 1)]
        )
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '0013'")
        config = schema.alembic_config()
        config.attributes["connection"] = connection
        command.upgrade(config, "0014")
        command.stamp(config, "head")
    engine.dispose()
    server.start()

    def log(language):
        return [
            line.text for line in Browser(server).page(f"/r/{table.id}?lang={language}").select("#log li")
        ]

    reworded = (each.replace("the table moved for them", "a bot plays this turn") for each in sentences)
    told = [each.replace("\u2068", "").replace("\u2069", "") for each in reworded]
    assert log("en") == told
    assert not set(log("es")) & set(told)


def test_no_query_or_migration_needs_more_than_the_oldest_sqlite():
    """Both came with 3.35. A batch in a migration drops a column by copying its table."""
    newer = re.compile(r"\.returning\(|\bRETURNING \w|op\.drop_column\(")
    sources = [*ROOT.glob("app/**/*.py"), *ROOT.glob("migrations/**/*.py")]
    assert [path.name for path in sources if newer.search(path.read_text())] == []
