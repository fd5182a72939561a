"""Copies of an SQLite database: making, checking, rotating and restoring them."""

import os
import re
import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from app.store import backends, schema
from app.store.errors import DatabaseInUse, UnusableDatabase, cause_of

_MOMENT = "%Y%m%d-%H%M%S-%f"
_STEPS_BETWEEN_LOOKS = 10_000
_UNFINISHED = ".cardtable-unfinished-"


def file_of(database: str) -> Path:
    url = backends.read_url(database)
    if url.get_backend_name() != "sqlite":
        raise UnusableDatabase("Backups are for an SQLite database. For PostgreSQL, use pg_dump.")
    return backends.sqlite_file(url).resolve()


def back_up(source: Path, target: Path, stop: threading.Event | None = None) -> None:
    """Copy one consistent moment, also of a database that is in use."""
    if target.exists():
        raise UnusableDatabase(
            f"{target} already exists. Name a new file, or a folder, in which backups rotate."
        )
    with _checked_copy(source, target.parent, f"The backup to {target}", stop) as copy:
        copy.rename(target)


def backups_in(folder: Path, source: Path) -> list[Path]:
    """Those of this database, the oldest first. No other file is ever touched."""
    own = re.compile(re.escape(source.stem) + r"-\d{8}-\d{6}-\d{6}\.db")
    return sorted(each for each in folder.glob("*.db") if own.fullmatch(each.name))


def rotate(source: Path, folder: Path, kept: int, stop: threading.Event | None = None) -> Path:
    """Add a backup. Only once it has been checked do the oldest go."""
    earlier = backups_in(folder, source)
    # The names keep their order even if the clock has been set back.
    after_latest = (_moment_of(each, source) + timedelta(microseconds=1) for each in earlier[-1:])
    target = folder / f"{source.stem}-{max([datetime.now(UTC), *after_latest]):{_MOMENT}}.db"
    back_up(source, target, stop)
    for old in [*earlier, target][:-kept]:
        old.unlink(missing_ok=True)
    return target


def _moment_of(backup: Path, source: Path) -> datetime:
    return datetime.strptime(backup.stem.removeprefix(f"{source.stem}-"), _MOMENT).replace(tzinfo=UTC)


def clear_unfinished(folder: Path, source: Path) -> None:
    """What a server that was killed has left."""
    for leftover in folder.glob(f"{_UNFINISHED}*"):
        if leftover.name.rpartition("-")[0] == _UNFINISHED + source.stem:
            shutil.rmtree(leftover, ignore_errors=True)


def restore(backup: Path, database: str) -> Path | None:
    """Returns where the database that it replaces is kept, if there was one."""
    target = file_of(database)
    if backup.is_dir():
        hint = "".join(f" The latest in it is {each}." for each in backups_in(backup, target)[-1:])
        raise UnusableDatabase(f"{backup} is a folder. Name one backup.{hint}")
    try:
        let_go = backends.claim(backends.read_url(database))
    except DatabaseInUse:
        raise UnusableDatabase(f"A server is using {target}. Stop it first. Nothing was changed.") from None
    try:
        with _checked_copy(backup, target.parent, f"Restoring {backup}") as copy:
            kept = target.with_name(f"{target.name}.replaced-{datetime.now(UTC):{_MOMENT}}")
            # The log holds the latest moves, so it stays beside the file that it belongs to.
            for suffix in ("-wal", "-shm", ""):
                if (old := Path(f"{target}{suffix}")).exists():
                    old.rename(f"{kept}{suffix}")
            copy.rename(target)
    finally:
        let_go()
    return kept if kept.exists() else None


@contextmanager
def _checked_copy(
    source: Path, folder: Path, doing: str, stop: threading.Event | None = None
) -> Iterator[Path]:
    """Under a name of its own, so that a copy which is cut short is never taken for a backup."""
    if not source.is_file():
        raise UnusableDatabase(f"There is no database at {source}.")
    try:
        with tempfile.TemporaryDirectory(dir=folder, prefix=f"{_UNFINISHED}{source.stem}-") as private:
            copy = Path(private) / "copy"
            with _opened(source, stop) as connection:
                connection.execute("SELECT count(*) FROM sqlite_master")  # whose error names the cause better
                connection.execute("VACUUM INTO ?", (str(copy),))
            with copy.open("rb+") as written:
                os.fsync(written.fileno())
            with _opened(copy, stop) as connection:
                _require_sound(connection)
            shutil.copymode(source, copy)
            yield copy
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else cause_of(error)
        raise UnusableDatabase(f"{doing} failed: {cause}.") from None


@contextmanager
def _opened(file: Path, stop: threading.Event | None) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(file)) as connection:
        connection.set_progress_handler(stop.is_set if stop else None, _STEPS_BETWEEN_LOOKS)
        yield connection


def _require_sound(connection: sqlite3.Connection) -> None:
    (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(f"it is damaged ({verdict.splitlines()[-1]})")
    if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'entries'").fetchone():
        raise sqlite3.DatabaseError("it is not a Cardtable database")
    (revision,) = connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()
    if not schema.is_known(revision):
        raise sqlite3.DatabaseError("it is from a newer Cardtable")
