"""The site's passcode, and the devices that have given it. A pass is a device's, and never its player's."""

import asyncio
import hashlib
import hmac
import unicodedata
from collections import OrderedDict

from sqlalchemy import ColumnElement, Connection, delete, exists, select, text

from app.players.callers import Caller
from app.players.tokens import DeviceId, digest, handle_of
from app.site_settings import SiteSettings
from app.store import site_values
from app.store.player_tables import enrol, passes
from app.store.store import Store

PASSES_KEPT = 20_000  # in memory

_GRANT = text(
    "INSERT INTO passes (device, handle, passcode) VALUES (:device, :handle, :passcode) "
    "ON CONFLICT (device) DO UPDATE SET passcode = :passcode"
)


def _as_meant(typed: str) -> str:
    """Phones add a space, and Chinese keyboards type wide letters."""
    return unicodedata.normalize("NFKC", typed).strip()


class Passes:
    def __init__(self, store: Store, settings: SiteSettings) -> None:
        self._store, self._passcode = store, _as_meant(settings.passcode)
        self.are_needed = bool(self._passcode)
        self.current = ""  # the hash that a valid pass holds
        self._known: OrderedDict[DeviceId, None] = OrderedDict()

    async def start(self) -> None:
        """Those who gave another passcode are asked again."""
        if self.are_needed:
            salt = await self._store.write(site_values.secret, "passcode salt")
            hashed = await asyncio.to_thread(
                hashlib.pbkdf2_hmac, "sha256", self._passcode.encode(errors="replace"), salt, 200_000
            )
            self.current = hashed.hex()[:32]
            await self._store.write(_drop_outdated, self.current)

    def is_right(self, typed: str) -> bool:
        return not self.are_needed or hmac.compare_digest(digest(_as_meant(typed)), digest(self._passcode))

    async def are_held_by(self, device: DeviceId) -> bool:
        if device not in self._known and not await self._store.read(_holds, device, self.current):
            return False
        self._known[device] = None
        self._known.move_to_end(device)
        if len(self._known) > PASSES_KEPT:
            self._known.popitem(last=False)
        return True

    async def grant(self, caller: Caller, is_a_program: bool = False) -> None:
        """A program's token is taken only if the server knows it, so it is made known."""

        def save(connection: Connection) -> None:
            if self.are_needed:
                row = {"device": caller.device, "handle": handle_of(caller.device), "passcode": self.current}
                connection.execute(_GRANT, row)
            enrol(connection, [caller.player] * is_a_program)

        if self.are_needed or is_a_program:
            await self._store.write(save)


def _drop_outdated(connection: Connection, current: str) -> None:
    connection.execute(delete(passes).where(passes.c.passcode != current))


def _holds(connection: Connection, device: DeviceId, current: str) -> bool:
    return bool(
        connection.scalar(select(exists().where(passes.c.device == device, passes.c.passcode == current)))
    )


def has_pass(handle: ColumnElement[str], current: str) -> ColumnElement[bool]:
    """A condition on the handle of a device."""
    return exists().where(passes.c.handle == handle, passes.c.passcode == current)
