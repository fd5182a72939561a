"""Taking in uploaded records: each is checked in a worker process, and kept if the quotas allow."""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor

from app.errors import Busy, TooLarge
from app.features.replays.uploads import Checked, Sent, check
from app.server.workers import FairPool
from app.site_settings import SiteSettings
from app.store import replays
from app.store.store import Store

NICENESS = 10
MOST_WAITING = 40  # from one address


class Uploader:
    def __init__(self, store: Store, settings: SiteSettings) -> None:
        self._store, self._settings = store, settings
        self._checker = FairPool(1, NICENESS, settings.request_timeout)
        self._saving = asyncio.Lock()  # so that two uploads cannot both take the last of the quota

    async def add(self, address: str, sent: Sent, charge: Callable[[int], None]) -> Checked:
        """`charge` is given the size of a record that is new here, and may refuse it."""
        if self._checker.waiting(address) >= MOST_WAITING:
            raise Busy
        try:
            checked = await self._checker.run(address, check, sent, self._settings.max_match_entries)
        except (TimeoutError, BrokenExecutor):
            raise Busy from None
        upload = checked.upload
        async with self._saving:
            if not await self._store.read(replays.find_ended, upload.heading.id):
                await self._require_room_for(upload.size)
                charge(upload.size)
            await self._store.write(replays.save_upload, upload)
        return checked

    async def _require_room_for(self, size: int) -> None:
        most = self._settings.max_upload_bytes
        if await self._store.read(replays.uploaded_bytes) + size > most:
            raise TooLarge(
                "uploads_full",
                "This site keeps at most %(most)s bytes of uploaded records, and has no room for this one. "
                "Those that are here already still open.",
                most=most,
            )

    def close(self) -> None:
        self._checker.close()
