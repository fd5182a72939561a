"""Looking after a database: its health, its old rooms and its backups."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import ColumnElement, Connection, delete, select

from app.store.backends import read_url, sqlite_file
from app.store.errors import UnusableDatabase, cause_of
from app.store.tables import matches, rooms
from app.features.tournaments.tables import seatings, tournaments

# A sweep deletes a little at a time, because moves wait behind it.
ROOMS_AT_ONCE = 5


def probe(connection: Connection) -> None:
    """A real write that changes nothing, so that a locked or full database fails it."""
    connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")


def _expired(lobbies_before: float, any_before: float | None) -> ColumnElement[bool]:
    never_started = (rooms.c.status == "lobby") & (rooms.c.match == 1) & (rooms.c.changed_at < lobbies_before)
    if any_before is None:
        return never_started
    # A tournament's standings are made from its tables, so they stay for as long as it does.
    return never_started | ((rooms.c.changed_at < any_before) & rooms.c.id.not_in(select(seatings.c.room_id)))


def delete_tournaments(connection: Connection, unstarted_before: float, any_before: float | None) -> bool:
    """Returns whether there were any."""
    changed_at = tournaments.c.changed_at
    expired = ((tournaments.c.round == 0) & (changed_at < unstarted_before)) | (
        changed_at < (any_before or 0)
    )
    some = select(tournaments.c.id).where(expired).limit(ROOMS_AT_ONCE)
    return connection.execute(delete(tournaments).where(tournaments.c.id.in_(some))).rowcount > 0


def expired_rooms(connection: Connection, lobbies_before: float, any_before: float | None) -> dict[str, int]:
    """Some rooms that are due to be deleted, with their versions."""
    query = select(rooms.c.id, rooms.c.version).where(_expired(lobbies_before, any_before))
    return {room_id: version for room_id, version in connection.execute(query.limit(ROOMS_AT_ONCE))}  # noqa: C416


def delete_rooms(connection: Connection, versions: dict[str, int]) -> None:
    """A room that has changed since it was found to be idle stays."""
    for room_id, version in sorted(versions.items()):
        connection.execute(delete(rooms).where(rooms.c.id == room_id, rooms.c.version == version))


def delete_uploads(connection: Connection, before: float) -> bool:
    """Returns whether there were any."""
    old = select(matches.c.id).where(matches.c.room_id.is_(None), matches.c.started_at < before)
    return connection.execute(delete(matches).where(matches.c.id.in_(old.limit(ROOMS_AT_ONCE)))).rowcount > 0


def back_up(database: str, target: Path) -> None:
    """Copy one consistent moment of an SQLite database, while it is in use."""
    url = read_url(database)
    if url.get_backend_name() != "sqlite":
        raise UnusableDatabase("backup copies an SQLite database. For PostgreSQL, use pg_dump.")
    source = sqlite_file(url).resolve()
    if not source.is_file():
        raise UnusableDatabase(f"There is no database at {source}.")
    if target.exists():
        raise UnusableDatabase(f"{target} already exists. Name a new file.")
    try:
        # Written under another name, so that a copy cut short is never taken for a backup.
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            copy = Path(folder) / "copy"
            with closing(sqlite3.connect(source)) as connection:
                connection.execute("VACUUM INTO ?", (str(copy),))
            with copy.open("rb+") as written:
                os.fsync(written.fileno())
            copy.rename(target)
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else cause_of(error)
        raise UnusableDatabase(f"The backup to {target} failed: {cause}.") from None
