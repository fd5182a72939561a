"""The rooms that are in memory, and the housekeeping of those that are not."""

import asyncio
import time
from collections.abc import Callable, Iterator

from app.errors import no_such_room, report_fault
from app.rooms.actions.draft import Draft
from app.rooms.bots.pool import BotPool
from app.rooms.cluster.servers import servers_of
from app.rooms.keys import room_id_in
from app.rooms.live import LiveRoom
from app.rooms.presence import Presence
from app.rooms.state import RoomState
from app.settings import Settings
from app.store import maintenance
from app.store.errors import Unavailable
from app.store.loading import load_room
from app.store.store import Store
from app.store.values import Change, Room, RoomCursor, RoomDelta
from engine.refusals import Refusal

DAY = 24 * 60 * 60


class RoomRegistry:
    def __init__(self, store: Store, settings: Settings) -> None:
        self.store = store
        self.bot_pool = BotPool(settings)
        self._settings = settings
        self._live: dict[str, LiveRoom] = {}
        self._opening: dict[str, asyncio.Task[LiveRoom | None]] = {}
        self.servers = servers_of(self._live, store, settings)

    def __iter__(self) -> Iterator[LiveRoom]:
        return iter(list(self._live.values()))

    def sockets(self) -> list[int]:
        """How many each room has."""
        return [live.audience.sockets for live in self]

    async def create(self, room: Room, set_up: Callable[[Draft], None] | None = None) -> LiveRoom:
        """Save a new room. If `set_up` is refused, no room is made."""
        draft = Draft(RoomState(room, self._settings.chat_kept), Presence(), self._settings)
        if set_up:
            set_up(draft)
        entries = [step.entry.to_json() for step in draft.steps]
        await self.store.commit(Change(None, draft.room, entries=entries, notes=draft.notes))
        return self._keep(RoomDelta(draft.room, entries, draft.notes))

    async def open(self, typed_id: str) -> LiveRoom:
        """Raises `NotFound`."""
        room_id = typed_id if typed_id in self._live else room_id_in(typed_id)
        if room_id is None:
            raise no_such_room()
        live = self._live.get(room_id)
        if live is None:
            if room_id not in self._opening:
                self._opening[room_id] = asyncio.create_task(self._load(room_id))
            live = await asyncio.shield(self._opening[room_id])
        if live:
            live.last_used = time.time()
            await self.servers.refresh(live)
        if live is None or live.closed:
            raise no_such_room()
        return live

    async def _load(self, room_id: str) -> LiveRoom | None:
        try:
            stored = await self.store.read(load_room, room_id, RoomCursor())
        finally:
            del self._opening[room_id]
        try:
            return self._keep(stored) if isinstance(stored, RoomDelta) else None
        except Refusal as refusal:
            # The rules refusing what is stored is the server's fault, and no answer to the caller.
            raise RuntimeError("a stored room does not replay") from refusal

    def _keep(self, stored: RoomDelta) -> LiveRoom:
        audience = self.servers.audience(stored.room.id)
        live = self._live[stored.room.id] = LiveRoom(
            stored, audience, self.store, self.bot_pool, self._settings
        )
        return live

    async def run_housekeeping(self) -> None:
        while True:
            await asyncio.sleep(self._settings.sweep_every)
            try:
                await self.sweep()
            except Unavailable:
                pass  # logged by the store; the next sweep tries again
            except Exception as fault:
                report_fault("Housekeeping", fault)

    async def sweep(self) -> None:
        """Let idle rooms leave memory, and delete those that have expired."""
        now, settings = time.time(), self._settings
        for live in self:
            if live.closed or live.is_idle_since(now - settings.idle_room_after):
                self._live.pop(live.id).close()
                self.servers.forget(live.id)
        kept_since = now - settings.retention_days * DAY if settings.retention_days else None
        while expired := await self.store.read(
            maintenance.expired_rooms, now - settings.lobby_days * DAY, kept_since
        ):
            await self.store.write(maintenance.delete_rooms, expired)
            for room_id in expired.keys() & self._live.keys():
                await self._live[room_id].catch_up()
        if kept_since:
            await self.store.write(maintenance.delete_uploads, kept_since)

    def close(self) -> None:
        for live in self:
            live.close()
        self.bot_pool.close()
