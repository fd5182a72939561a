"""The rooms that are in memory."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

from app import clock
from app.errors import NotFound, no_such_room
from app.players.service import Players
from app.rooms.actions import over_days
from app.rooms.actions.draft import Draft
from app.rooms.audience import Audience
from app.rooms.bots.thinking import Bots
from app.rooms.cluster.servers import servers_of
from app.rooms.keys import room_id_in
from app.rooms.live import LiveRoom
from app.rooms.outlook.service import OutlookService
from app.rooms.presence import Presence
from app.rooms.state import RoomState
from app.server.pacer import Pacer
from app.server.workers import Workers
from app.site_settings import SiteSettings
from app.store.errors import RoomExists
from app.store.loading import load_room
from app.store.store import Store
from app.store.values import Change, Room, RoomCursor, RoomDelta
from engine.entries import Json
from engine.refusals import Refusal

# Whoever has just opened a room is not yet counted as in it, and must not find it closed.
SHORTEST_STAY = 1.0


class RoomRegistry:
    def __init__(self, store: Store, players: Players, workers: Workers, settings: SiteSettings) -> None:
        self.store = store
        self.bots = Bots(workers, settings.bot_effort)
        self._outlooks = OutlookService(workers, settings)
        self.settings = settings
        self._pacer = Pacer()
        self._live: dict[str, LiveRoom] = {}
        self._opening: dict[str, asyncio.Task[LiveRoom | None]] = {}
        self.servers = servers_of(self._live, players, store, settings)

    def __iter__(self) -> Iterator[LiveRoom]:
        return iter(list(self._live.values()))

    def sockets(self) -> list[int]:
        """How many each room has."""
        return [live.audience.sockets for live in self]

    async def create(self, room: Room, set_up: Callable[[Draft], None] | None = None) -> LiveRoom:
        """Save a new room. If `set_up` is refused, no room is made."""
        change = self.prepare(room, set_up)
        await self.store.commit(change)
        return self.adopt(change)

    def prepare(self, room: Room, set_up: Callable[[Draft], None] | None) -> Change:
        """A new room, yet to be saved."""
        draft = Draft(RoomState(room, self.settings.chat_kept), Presence(), Audience(), self.settings)
        if set_up:
            set_up(draft)
        over_days.follow_up(draft)
        entries = [step.entry.to_json() for step in draft.steps]
        return Change(None, draft.room, entries=entries, notes=draft.notes)

    def adopt(self, saved: Change) -> LiveRoom:
        state = RoomState(saved.after, self.settings.chat_kept)
        state.catch_up(RoomDelta(saved.after, saved.entries, saved.notes))
        return self._keep(state)

    async def create_midway(
        self, room: Room, set_up: Callable[[Draft], None], log: Sequence[Json], address: str
    ) -> LiveRoom:
        """`set_up` starts the match, and `log` takes the place of its deal."""
        await self.store.commit(self.prepare(room, set_up)._replace(entries=log))
        return await self.open(room.id, address)

    async def catch_up(self, room_ids: Iterable[str]) -> None:
        """After these rooms were deleted by a sweep, and not through their queues."""
        for room_id in room_ids:
            if room_id in self._opening:
                await asyncio.wait([self._opening[room_id]])  # it may have been read before the change
            if live := self._live.get(room_id):
                await live.catch_up()

    async def open_or_create(self, room: Room, set_up: Callable[[Draft], None]) -> LiveRoom:
        """For a room with a known id, which another request or another server may be making too."""
        if room.id not in self._live or self._live[room.id].closed:
            with suppress(RoomExists):
                return await self.create(room, set_up)
        return await self.open(room.id)

    def in_memory(self, room_id: str) -> LiveRoom | None:
        return self._live.get(room_id)

    async def open(self, typed_id: str, address: str = "") -> LiveRoom:
        """Raises `NotFound`. Replaying a long match is charged to `address`."""
        room_id = typed_id if typed_id in self._live else room_id_in(typed_id)
        if room_id is None:
            raise no_such_room()
        live = self._live.get(room_id)
        if live is None:
            if room_id not in self._opening:
                self._opening[room_id] = asyncio.create_task(self._load(room_id, address))
            live = await asyncio.shield(self._opening[room_id])
        if live:
            live.last_used = clock.now()
            live.times_opened += 1
            await self.servers.refresh(live)
        if live is None or live.closed:
            raise no_such_room()
        return live

    async def _load(self, room_id: str, address: str) -> LiveRoom | None:
        try:
            stored = await self.store.read(load_room, room_id, RoomCursor())
            return self._keep(await self._replay(stored, address)) if isinstance(stored, RoomDelta) else None
        finally:
            del self._opening[room_id]

    async def _replay(self, stored: RoomDelta, address: str) -> RoomState:
        try:
            state = RoomState(stored.room, self.settings.chat_kept)
            await self._pacer.finish(address, state.catching_up(stored))
        except Refusal as refusal:
            # The rules refusing what is stored is the server's fault, and no answer to the visitor.
            raise RuntimeError("a stored room does not replay") from refusal
        return state

    def _keep(self, state: RoomState) -> LiveRoom:
        if (kept := self._live.get(state.room.id)) and not kept.closed:
            return kept  # it was opened and made at the same time
        audience = self.servers.audience(state.room.id)
        live = self._live[state.room.id] = LiveRoom(
            state, audience, self.store, self.bots, self._outlooks, self.settings
        )
        return live

    async def do_in_each(self, room_ids: Iterable[str], action: Callable[..., object], *args: object) -> None:
        """A room that has been deleted meanwhile is passed over."""
        for room_id in room_ids:
            with suppress(NotFound):
                await (await self.open(room_id)).do(action, *args)

    async def drop_idle(self) -> None:
        await self._pacer.finish("housekeeping", map(self._drop_if_idle, list(self._live)))

    def _drop_if_idle(self, room_id: str) -> None:
        live = self._live.get(room_id)
        stay = max(self.settings.idle_room_after, SHORTEST_STAY)
        if live and (live.closed or live.is_idle_since(clock.now() - stay)):
            self.drop(live)

    def drop(self, live: LiveRoom) -> None:
        """Take it out of memory."""
        if self._live.get(live.id) is live:
            self._live.pop(live.id).close()
            self.servers.forget(live.id)

    def close(self) -> None:
        for live in self:
            live.close()
        self._outlooks.close()
