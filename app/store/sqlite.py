"""SQLite, with the settings that make a commit durable."""

import re
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import psutil
from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, create_engine, event

from app.store.errors import DatabaseInUse, UnusableDatabase

# RHEL 9 and Debian 11 have this one, which knows neither `RETURNING` nor `DROP COLUMN`.
OLDEST_VERSION = (3, 34)
# A server that was told to stop has let go by then.
SECONDS_FOR_THE_LAST_SERVER = 5
# SQLite's log needs shared memory and locks, which these do not keep true.
_NETWORK_FILE_SYSTEMS = {"afpfs", "cifs", "fuse.sshfs", "nfs", "nfs4", "smb3", "smbfs", "webdav"}

ADD_LOG = "INSERT INTO entries (match_id, seq, entry) SELECT :match_id, key, value FROM json_each(:log)"


def claim(url: URL) -> Callable[[], None]:
    """Be the file's only server until the returned function is called, or the process ends."""
    path = Path(url.database or "").resolve()
    if not path.parent.is_dir():
        raise UnusableDatabase(f"The database {path} cannot be used: there is no folder {path.parent}.")
    _require_local_disk(path)
    lock = FileLock(f"{path}.lock", SECONDS_FOR_THE_LAST_SERVER, thread_local=False, is_singleton=True)
    try:
        lock.acquire()
    except Timeout:
        raise DatabaseInUse(
            f"Another server is already using the database {path}. An SQLite file can have only one: "
            "stop the other, or use PostgreSQL for several."
        ) from None
    except OSError as error:
        raise UnusableDatabase(f"The database {path} cannot be used: {error.strerror}.") from None
    return lock.release


def _require_local_disk(path: Path) -> None:
    mounts = [each for each in psutil.disk_partitions(all=True) if path.is_relative_to(each.mountpoint)]
    # Of two at one place, the later hides the earlier.
    mount = max(reversed(mounts), key=lambda each: len(each.mountpoint), default=None)
    is_remote = mount and (mount.fstype in _NETWORK_FILE_SYSTEMS or "remote" in mount.opts.split(","))
    if is_remote or re.match(r"\\\\[^?.]", path.drive):
        raise UnusableDatabase(
            f"The database {path} is on a network drive, where SQLite can lose moves. "
            "Move it to this machine's own disk, or use PostgreSQL. Backups may go to the network drive."
        )


def _require_able_library() -> None:
    needed = ".".join(map(str, OLDEST_VERSION))
    if sqlite3.sqlite_version_info < OLDEST_VERSION:
        raise UnusableDatabase(
            f"Cardtable needs SQLite {needed} or later, and this Python has {sqlite3.sqlite_version}. "
            "Upgrade it, or use PostgreSQL."
        )
    with closing(sqlite3.connect(":memory:")) as trial:
        try:
            trial.execute("SELECT * FROM json_each('[]')")
        except sqlite3.OperationalError:
            raise UnusableDatabase(
                "Cardtable needs SQLite's JSON functions, and this Python's was built without them. "
                "Upgrade it, or use PostgreSQL."
            ) from None


def connect(url: URL, timeout: float) -> Engine:
    _require_able_library()
    engine = create_engine(url, connect_args={"timeout": timeout}, hide_parameters=True)
    event.listen(engine, "connect", _prepare)
    event.listen(engine, "begin", _begin)
    return engine


def prepare_to_migrate(connection: Connection) -> None:
    driver = connection.connection.driver_connection
    assert isinstance(driver, sqlite3.Connection)
    driver.execute("PRAGMA journal_mode=WAL")
    # Rebuilding a table with foreign keys on would delete the rows that refer to it.
    driver.execute("PRAGMA foreign_keys=OFF")


def _prepare(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # transactions begin in `_begin`, not when the driver guesses
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA fullfsync=ON")  # on macOS, a plain fsync leaves the data in the drive's cache
    connection.execute("PRAGMA foreign_keys=ON")


def _begin(connection: Connection) -> None:
    # A write takes its lock at once, or two that both read first would lose an update.
    writes = connection.get_execution_options().get("writes")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
