"""Choosing a database by its URL. All that differs between the two kinds is behind `Backend`."""

from collections.abc import AsyncGenerator, Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeAlias

from sqlalchemy import URL, Connection, Engine, make_url
from sqlalchemy.exc import ArgumentError

from app.store import sqlite
from app.store.cluster import DeviceChanged, Notification
from app.store.errors import UnusableDatabase
from app.store.sqlite_watch import DatabaseWatch, SqliteWatch

Notifications: TypeAlias = AsyncGenerator[list[Notification | DeviceChanged], None]
Listen: TypeAlias = Callable[[], Notifications]


class Backend(NamedTuple):
    connect: Callable[[URL, float], Engine]
    prepare_to_migrate: Callable[[Connection], None]
    add_log: str  # one statement that stores a whole match's entries, given as a JSON list of texts
    listen: Callable[[URL, float], Notifications] | None = None  # only where servers can share the database


def read_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise UnusableDatabase("The database must be a URL, such as sqlite:///cardtable.db.") from None
    kind = url.get_backend_name()
    if kind in ("postgres", "postgresql"):
        # The rest of such a password would be taken for the host, and shown in messages.
        if url.password and "@" in f"{url.host}{url.database}":
            raise UnusableDatabase("An @ in the database's password must be written as %40.")
        return url.set(drivername="postgresql+psycopg")
    if kind != "sqlite":
        raise UnusableDatabase(f"The database must be SQLite or PostgreSQL, not {kind}.")
    if url.database in (None, "", ":memory:"):
        raise UnusableDatabase(
            "The database must be a file, such as sqlite:///cardtable.db, so that no move is lost."
        )
    return url


def shown(url: URL) -> str:
    """Without its password, and without its query, which can hold one too."""
    return url.set(drivername=url.get_backend_name(), query={}).render_as_string(hide_password=True)


def sqlite_file(url: URL) -> Path:
    return Path(url.database or "")


def backend_of(url: URL) -> Backend:
    if url.get_backend_name() == "sqlite":
        return Backend(sqlite.connect, sqlite.prepare_to_migrate, sqlite.ADD_LOG)
    try:
        import psycopg  # noqa: F401
    except ImportError:
        raise UnusableDatabase(
            "PostgreSQL needs the postgres extra: pip install '.[postgres]' in a checkout."
        ) from None
    from app.store import notifications, postgres

    return Backend(postgres.connect, postgres.prepare_to_migrate, postgres.ADD_LOG, notifications.listen)


def connect(url: URL, timeout: float) -> Engine:
    """Each transaction sees one moment of the database, unless it is `for_writing`."""
    return backend_of(url).connect(url, timeout)


def for_writing(engine: Engine) -> Engine:
    return engine.execution_options(writes=True)


def listener(url: URL, timeout: float) -> Listen | None:
    listen = backend_of(url).listen
    return partial(listen, url, timeout) if listen else None


def claim(url: URL) -> Callable[[], None]:
    """Keep other servers off a database that cannot be shared. Returns the function that lets it go."""
    return sqlite.claim(url) if url.get_backend_name() == "sqlite" else lambda: None


def watch(url: URL, timeout: float) -> DatabaseWatch:
    return SqliteWatch(sqlite_file(url), timeout) if url.get_backend_name() == "sqlite" else DatabaseWatch()
