"""What operators have decided that every server must go by: the notice, and the addresses that are barred."""

import asyncio
import hmac
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Self

from app.features.operator.queries import access, decisions, reports
from app.rooms.chores import guarded
from app.store import site_values
from app.store.errors import Unavailable
from app.web.moderation import Warden
from app.web.site import Site


class OperatorsWarden(Warden):
    def __init__(self, site: Site) -> None:
        self._site = site
        self._key = b""
        self._barred_until: dict[str, float] = {}
        self._reading = asyncio.Lock()  # so that an older reading never follows a newer one

    async def __aenter__(self) -> Self:
        self._key = await self._site.store.write(site_values.secret, "address key")
        await self._site.store.write(access.note_site_url, self._site.settings)
        await self.refresh()
        self._following = asyncio.create_task(self._follow_other_servers())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._following.cancel()

    async def refresh(self) -> None:
        async with self._reading:
            notice, bars = await self._site.store.read(decisions.in_force)
        self._barred_until = {each.address: each.until for each in bars}
        self._site.notice.show(notice)

    async def _follow_other_servers(self) -> None:
        while self._site.store.listen:
            await asyncio.sleep(self._site.settings.look_every)
            await guarded(self.refresh, "Reading the notice")

    def _hashed(self, address: str) -> str:
        return hmac.new(self._key, address.encode(errors="replace"), "sha256").hexdigest()[:32]

    def allows(self, address: str) -> bool:
        return not self._barred_until or self._barred_until.get(self._hashed(address), 0) < time.time()

    async def note(self, path: str, addresses: Mapping[str, str]) -> None:
        hashed = {author: self._hashed(address) for author, address in addresses.items()}
        with suppress(Unavailable):  # what was asked for has been saved, and must not be reported as failed
            await self._site.store.write(reports.trace, path, hashed)


def warden_of(site: Site) -> OperatorsWarden:
    assert isinstance(site.warden, OperatorsWarden)
    return site.warden
