"""Noticing that an SQLite file has been deleted, replaced or damaged. SQLite itself writes on regardless."""

import logging
import secrets
import sqlite3
import threading
import time
from contextlib import suppress
from pathlib import Path

from app.store.errors import Unavailable

log = logging.getLogger("cardtable.store")

# Places in SQLite's file header, which no checkpoint changes: its format and mode, and `user_version`.
_FORMAT, _STAMP = slice(0, 24), slice(60, 64)
_THIS_RUN = secrets.randbits(31)
_WHAT_TO_DO = (
    "No move is taken. Stop the server, restore a backup as docs/hosting.md says, and start it again."
)


class DatabaseWatch:
    """For a database that has a server of its own to look after its files."""

    def require_usable(self) -> None:
        pass

    def before_connecting(self) -> None:
        pass

    def before_write(self) -> None:
        pass

    def after_write(self) -> None:
        pass

    def note_failure(self, error: BaseException | None) -> None:
        pass

    def look_over(self) -> None:
        pass

    def close(self) -> None:
        pass


class SqliteWatch(DatabaseWatch):
    """All but `close` raise `Unavailable` where they must, and may block."""

    def __init__(self, path: Path, timeout: float) -> None:
        self._path = path.resolve()
        self._files = (self._path, Path(f"{self._path}-wal"))
        # It stays open on the file that was there at the start, whatever becomes of its name.
        self._keeper = sqlite3.connect(self._path, timeout, isolation_level=None, check_same_thread=False)
        self._keeper_in_use = threading.Lock()
        # Opened once: closing a file gives up the locks that SQLite holds on it.
        self._file = self._path.open("rb", buffering=0)
        self._headers = self._stamp()
        self._identities = self._identify()
        self._written_at = self._path.stat().st_mtime_ns
        self._is_unchecked = True
        self._damage: str | None = None
        self._is_missing = False

    def require_usable(self) -> None:
        if self._damage:
            raise Unavailable

    def before_connecting(self) -> None:
        """A new connection would make an empty database, or open a stranger."""
        if self._identify() != self._identities:
            raise Unavailable

    def before_write(self) -> None:
        if self._require_in_place():
            self._is_unchecked = True  # another program wrote to it, which may have been a mere checkpoint

    def after_write(self) -> None:
        self._require_in_place()

    def note_failure(self, error: BaseException | None) -> None:
        if _is_damage(error):
            self._give_up(f"is damaged: {error}")

    def look_over(self) -> None:
        """Read the whole file: once after the start, and again if another program has written to it."""
        if not self._is_unchecked:
            return
        self._is_unchecked = False
        try:
            with self._keeper_in_use:
                self._keeper.execute("PRAGMA shrink_memory")
                (verdict,) = self._keeper.execute("PRAGMA quick_check(1)").fetchone()
        except sqlite3.Error as error:
            self._is_unchecked = True
            self.note_failure(error)
        else:
            if verdict != "ok":
                self._give_up(f"is damaged: {verdict.splitlines()[-1]}")

    def close(self) -> None:
        self._keeper.interrupt()
        with self._keeper_in_use:
            # SQLite does this as its last connection closes, but one can linger as garbage.
            if not self._damage and self._identify() == self._identities:
                with suppress(sqlite3.Error):
                    self._keeper.execute("PRAGMA wal_checkpoint(PASSIVE)")
            self._keeper.close()
        self._file.close()

    def _stamp(self) -> set[bytes]:
        """Mark the file as this run's, so that a copy written over it is known. Returns its headers."""
        self._keeper.execute(f"PRAGMA user_version={_THIS_RUN}")
        self._keeper.execute("PRAGMA wal_checkpoint(PASSIVE)")
        header = self._header()  # without the stamp, if a backup that is under way held it back
        return {header, header[_FORMAT] + _THIS_RUN.to_bytes(4)}

    def _header(self) -> bytes:
        self._file.seek(0)
        header = self._file.read(_STAMP.stop)
        return header[_FORMAT] + header[_STAMP]

    def _identify(self) -> list[int] | None:
        try:
            return [file.stat().st_ino for file in self._files]
        except OSError:
            return None

    def _require_in_place(self) -> bool:
        """Returns whether the file has been written to since the last call."""
        was_missing, self._is_missing = self._is_missing, self._identify() != self._identities
        if self._is_missing:
            if not was_missing:
                happened = "or its -wal file has been deleted, moved or replaced"
                log.error("The database %s %s. %s %s", self._path, happened, _WHAT_TO_DO, self._rescue())
            raise Unavailable
        if self._header() not in self._headers:
            self._give_up("has been overwritten: it is replaced or damaged")
        with suppress(OSError):
            before, self._written_at = self._written_at, self._path.stat().st_mtime_ns
            return before != self._written_at
        return False

    def _rescue(self) -> str:
        copy = self._path.with_name(f"{self._path.name}.rescued-{time.strftime('%Y%m%d-%H%M%S')}")
        try:
            with self._keeper_in_use:
                self._keeper.execute("VACUUM INTO ?", (str(copy),))
        except sqlite3.Error as error:
            return f"What it held could not be saved: {error}."
        return f"All that it held has been saved as {copy}, which can be restored like a backup."

    def _give_up(self, cause: str) -> None:
        if not self._damage:
            self._damage = cause
            log.error("The database %s %s. %s", self._path, cause, _WHAT_TO_DO)
        raise Unavailable


def _is_damage(error: BaseException | None) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
