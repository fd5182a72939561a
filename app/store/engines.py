"""Connecting to a database, with the settings that make a commit durable."""

from pathlib import Path
from sqlite3 import Connection as SqliteConnection

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from app.store.errors import Unusable


def read_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise Unusable("The database must be a URL, such as sqlite:///cardtable.db.") from None
    if url.get_backend_name() != "sqlite":
        raise Unusable(f"The database must be SQLite, not {url.get_backend_name()}.")
    if url.database in (None, "", ":memory:"):
        raise Unusable(
            "The database must be a file, such as sqlite:///cardtable.db, so that no move is lost."
        )
    return url


def sqlite_file(url: URL) -> Path:
    return Path(url.database or "")


def connect(url: URL, timeout: float) -> Engine:
    engine = create_engine(url, connect_args={"timeout": timeout}, hide_parameters=True)
    event.listen(engine, "connect", _prepare_sqlite)
    event.listen(engine, "begin", _begin_sqlite)
    return engine


def for_writing(engine: Engine) -> Engine:
    return engine.execution_options(writes=True)


def _prepare_sqlite(connection: SqliteConnection, _record: object) -> None:
    connection.isolation_level = None  # transactions begin in `_begin_sqlite`, not when the driver guesses
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA foreign_keys=ON")


def _begin_sqlite(connection: Connection) -> None:
    # A write takes its lock at once, or two that both read first would lose an update.
    writes = connection.get_execution_options().get("writes")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
