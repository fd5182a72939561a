"""What a server does by itself: forgotten players leave their rooms, and what has expired is deleted."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import NamedTuple, TypeAlias

from app import clock
from app.clock import DAY
from app.errors import NotFound
from app.players import forgetting
from app.rooms.actions import departures
from app.rooms.actions.lifecycle import MOVE_TIMERS
from app.rooms.chores import guarded
from app.rooms.registry import RoomRegistry
from app.site_settings import SiteSettings
from app.store import maintenance
from app.store.loading import rooms_with, unattended_rooms
from app.store.results import rooms_played_in, unclaimed_matches
from app.store.values import PlayerId

# Someone with thousands of rooms does not wait for them all. Those in play are left first.
SECONDS_TO_LEAVE = 3


class Expiry(NamedTuple):
    """What was last changed before these moments is due to be deleted."""

    unstarted: float
    anything: float | None  # None where all is kept for good


Sweep: TypeAlias = Callable[[Expiry], Awaitable[None]]


class Housekeeping:
    """Each step can be cut short by a crash, since the next round finds what is left to do."""

    def __init__(
        self, rooms: RoomRegistry, settings: SiteSettings, spared_kinds: Collection[str] = ()
    ) -> None:
        self.other_sweeps: Sequence[Sweep] = ()
        self._rooms, self._store, self._settings = rooms, rooms.store, settings
        self._spared_kinds = spared_kinds
        self._one_at_a_time = asyncio.Lock()
        self._tasks: set[asyncio.Task[bool]] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._start(self._keep_sweeping)
        try:
            yield
        finally:
            for task in self._tasks:
                task.cancel()

    async def after_forgetting(self) -> None:
        await asyncio.wait([self._start(self._clear_up)], timeout=SECONDS_TO_LEAVE)

    def _start(self, work: Callable[[], Awaitable[None]]) -> asyncio.Task[bool]:
        self._tasks.add(task := asyncio.create_task(guarded(work)))
        task.add_done_callback(self._tasks.discard)
        return task

    async def _keep_sweeping(self) -> None:
        await guarded(self._start_timers)
        await guarded(self._see_forgotten_out)
        while True:
            await asyncio.sleep(self._settings.sweep_every)
            await guarded(self.sweep)

    async def sweep(self) -> None:
        await self._rooms.drop_idle()
        await self._store.look_over()
        await guarded(self._start_timers)
        await self._clear_up()
        expiry = self._expiry()
        while expired := await self._store.read(maintenance.expired_rooms, *expiry, self._spared_kinds):
            await self._store.write(maintenance.delete_rooms, expired)
            await self._rooms.catch_up(expired)
        while expiry.anything and await self._store.write(maintenance.delete_old_matches, expiry.anything):
            pass

    def _expiry(self) -> Expiry:
        now, days = clock.earliest_date(), self._settings.retention_days
        return Expiry(now - self._settings.lobby_days * DAY, now - days * DAY if days else None)

    async def _start_timers(self) -> None:
        """Open the rooms that were running as this server started, or that one which died had made."""
        for room_id in await self._store.read(unattended_rooms, MOVE_TIMERS):
            with suppress(NotFound):
                (await self._rooms.open(room_id)).update_presence()

    async def _clear_up(self) -> None:
        async with self._one_at_a_time:
            await guarded(self._see_forgotten_out)
            for sweep in self.other_sweeps:
                await guarded(partial(sweep, self._expiry()))

    async def _see_forgotten_out(self) -> None:
        if forgotten := await self._store.read(forgetting.forgotten_players):
            found = [await self._store.read(query, forgotten) for query in (rooms_with, rooms_played_in)]
            room_ids = dict.fromkeys([*found[0], *found[1]])
            # A room that will not open must not keep them in all the others.
            left = [await guarded(partial(self._leave, each, forgotten)) for each in room_ids]
            while all(left) and await self._store.write(forgetting.erase_some, forgotten):
                pass

    async def _leave(self, room_id: str, forgotten: Sequence[PlayerId]) -> None:
        with suppress(NotFound):
            live = await self._rooms.open(room_id)
            await live.do(departures.depart, forgotten)
            await live.do(departures.clear_up, await self._store.read(unclaimed_matches, room_id))
