"""The backups that a server makes by itself."""

import asyncio
import logging
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from app.clock import MINUTE
from app.site_settings import SiteSettings
from app.store import backups
from app.store.errors import UnusableDatabase

log = logging.getLogger("cardtable.store")

SECONDS_AFTER_A_FAILURE = 10 * MINUTE


class BackupSchedule:
    def __init__(self, settings: SiteSettings) -> None:
        """Raises `UnusableDatabase` if backups are asked for and cannot be made."""
        self._settings, self._folder = settings, settings.backup_dir
        self._stopping = threading.Event()
        if self._folder:
            self._source = backups.file_of(settings.database)
            try:
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            except OSError as error:
                raise UnusableDatabase(f"Backups cannot go to {self._folder}: {error.strerror}.") from None

    def latest(self) -> float | None:
        """When the latest was made. It may block."""
        made = backups.backups_in(self._folder, self._source) if self._folder else []
        return made[-1].stat().st_mtime if made else None

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        making = asyncio.create_task(self._keep_making())
        try:
            yield
        finally:
            self._stopping.set()
            making.cancel()

    async def _keep_making(self) -> None:
        while self._folder:
            try:
                seconds = await asyncio.to_thread(self._make_if_due)
            except (UnusableDatabase, OSError) as fault:
                log.error("No backup was made, and the earlier ones stay. %s", fault)
                seconds = min(self._settings.backup_every, SECONDS_AFTER_A_FAILURE)
            await asyncio.sleep(seconds)

    def _make_if_due(self) -> float:
        """Returns the seconds until the next. The files say when that is, so restarts change nothing."""
        assert self._folder
        every, age = self._settings.backup_every, time.time() - (self.latest() or 0)
        if 0 <= age < every:
            return every - age
        backups.clear_unfinished(self._folder, self._source)
        backups.rotate(self._source, self._folder, self._settings.backups_kept, self._stopping)
        return every
