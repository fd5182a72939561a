"""Taking in uploaded records: each is checked in a worker process, and kept if the quotas allow."""

import asyncio

from app.clock import DAY
from app.errors import Busy, TooLarge
from app.features.replays import queries
from app.features.replays.settings import ReplaySettings
from app.features.replays.uploads import Checked, Sent, check
from app.server.workers import FOR_A_VISITOR
from app.store.loading import find_ended
from app.web.moderation import MAKER
from app.web.site import Site
from engine.refusals import Phrase

MOST_WAITING = 40  # from one address


class Uploader:
    def __init__(self, site: Site) -> None:
        self._store, self._workers, self._settings = (
            site.store,
            site.workers,
            site.settings.of(ReplaySettings),
        )
        self._warden = site.warden
        self.stored_bytes = site.limits.rate(
            self._settings.upload_bytes_per_day,
            DAY,
            "too_many_uploads",
            Phrase(
                "Too many bytes uploaded from your address: the limit is %(most)s a day. Wait and try again."
            ),
        )
        self._saving = asyncio.Lock()  # so that two uploads cannot both take the last of the quota

    async def add(self, address: str, sent: Sent) -> Checked:
        """Only a record that is new here counts against the quotas."""
        self._warden.require_allowed(address)
        if self._workers.waiting(address) >= MOST_WAITING:
            raise Busy
        checked = await self._workers.run(
            FOR_A_VISITOR, address, check, sent, self._settings.max_match_entries
        )
        upload = checked.upload
        async with self._saving:
            if is_new := not await self._store.read(find_ended, upload.heading.id):
                await self._require_room_for(upload.size)
                self.stored_bytes.count(address, upload.size)
            await self._store.write(queries.save_upload, upload)
        if is_new:
            await self._warden.note(f"/m/{upload.heading.id}", {MAKER: address})
        return checked

    async def _require_room_for(self, size: int) -> None:
        most = self._settings.max_upload_bytes
        if await self._store.read(queries.uploaded_bytes) + size > most:
            raise TooLarge(
                "uploads_full",
                "This site keeps at most %(most)s bytes of uploaded records, and has no room for this one. "
                "Those that are here already still open.",
                most=most,
            )
