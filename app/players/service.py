"""Who the callers are, as the event loop asks it, and telling open connections when that changes."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Concatenate, ParamSpec, TypeAlias

from sqlalchemy import Connection

from app.players.callers import Caller, identify
from app.players.tokens import DeviceId
from app.site_settings import SiteSettings
from app.store.cluster import announce_devices
from app.store.errors import Unavailable
from app.store.store import Store

Params = ParamSpec("Params")

CALLERS_KEPT = 20_000

# Told who a device is, whenever that may have changed.
Watcher: TypeAlias = Callable[[Caller], None]


class Players:
    def __init__(self, store: Store, settings: SiteSettings) -> None:
        self._store, self._settings = store, settings
        self._recent: OrderedDict[DeviceId, Caller] = OrderedDict()
        self._changes = 0
        self._watchers: dict[DeviceId, list[Watcher]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def recently(self, device: DeviceId) -> Caller | None:
        """As last seen here, for what must not wait for the database and gives no access."""
        return self._recent.get(device)

    async def identify(self, device: DeviceId) -> Caller:
        # Another server may have changed anyone, and any room may have made a newcomer known.
        caller = self._recent.get(device)
        if caller is None or not caller.is_known or self._store.listen:
            caller = await self._read(device)
        self._recent[device] = caller
        self._recent.move_to_end(device)
        if len(self._recent) > CALLERS_KEPT:
            self._recent.popitem(last=False)
        return caller

    async def _read(self, device: DeviceId) -> Caller:
        while True:
            changes, caller = self._changes, await self._store.read(identify, device)
            if changes == self._changes:
                return caller

    async def change(
        self,
        work: Callable[Concatenate[Connection, Params], Collection[DeviceId]],
        *args: Params.args,
        **kwargs: Params.kwargs,
    ) -> bool:
        """Run work that returns the devices that it has changed. Returns whether there were any."""
        changed: list[DeviceId] = []

        def work_and_announce(connection: Connection) -> None:
            changed.extend(work(connection, *args, **kwargs))
            announce_devices(connection, changed)

        async def write_and_tell() -> None:
            try:
                await self._store.write(work_and_announce)
            finally:
                self.heard_of(changed)  # a write that failed may have been saved

        await asyncio.shield(write_and_tell())
        return bool(changed)

    def heard_of(self, devices: Collection[str] | None) -> None:
        """These devices may have changed; with None, any may have."""
        for device in list(self._watchers) if devices is None else map(DeviceId, devices):
            self._changes += 1
            self._recent.pop(device, None)
            if device in self._watchers:
                self._tell_soon(device)

    @contextmanager
    def watching(self, caller: Caller, watcher: Watcher) -> Iterator[None]:
        watchers = self._watchers.setdefault(caller.device, [])
        watchers.append(watcher)
        if self._recent.get(caller.device) != caller:
            self._tell_soon(caller.device)  # it changed between the door and here
        try:
            yield
        finally:
            watchers.remove(watcher)
            if not watchers:
                del self._watchers[caller.device]

    def _tell_soon(self, device: DeviceId) -> None:
        self._tasks.add(task := asyncio.create_task(self._tell(device)))
        task.add_done_callback(self._tasks.discard)

    async def _tell(self, device: DeviceId) -> None:
        while device in self._watchers:
            try:
                caller = await self.identify(device)
            except Unavailable:
                await asyncio.sleep(self._settings.retry_after)
                continue
            for watcher in list(self._watchers.get(device, ())):
                watcher(caller)
            return

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
