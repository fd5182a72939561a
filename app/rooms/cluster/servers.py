"""The other servers on the same database, if there can be any."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from functools import partial

from app.errors import report_fault
from app.players.service import Players
from app.rooms.audience import Audience
from app.rooms.cluster.follower import Follower
from app.rooms.cluster.reporter import Reporter
from app.rooms.cluster.shared_audience import SharedAudience, read_report
from app.rooms.live import LiveRoom
from app.site_settings import SiteSettings
from app.store.backends import Listen
from app.store.cluster import reports_on_listed_rooms
from app.store.store import Store


class SingleServer:
    """One server has the database to itself, so what it holds is always current."""

    def audience(self, room_id: str) -> Audience:
        return Audience()

    async def refresh(self, live: LiveRoom) -> None:
        pass

    async def listed_rooms_in_use(self) -> list[str]:
        """Those that may not be in this server's memory."""
        return []

    def forget(self, room_id: str) -> None:
        pass

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        yield


class Cluster:
    """Servers never speak to each other: all that they know of each other is in the database."""

    def __init__(
        self,
        held: Mapping[str, LiveRoom],
        players: Players,
        store: Store,
        listen: Listen,
        settings: SiteSettings,
    ) -> None:
        self._server_id = secrets.token_hex(6)
        self._store, self._listen, self._settings = store, listen, settings
        self._follower = Follower(self._server_id, held, players, store, settings)
        self._reporter = Reporter(self._server_id, held, store, settings)

    def audience(self, room_id: str) -> Audience:
        return SharedAudience(self._server_id, partial(self._reporter.report_soon, room_id))

    async def refresh(self, live: LiveRoom) -> None:
        await self._follower.refresh(live)

    async def listed_rooms_in_use(self) -> list[str]:
        reports = await self._store.read(reports_on_listed_rooms)
        return list(dict.fromkeys(room_id for room_id, report in reports if read_report(report).shows_anyone))

    def forget(self, room_id: str) -> None:
        """The room has left this server's memory."""
        self._reporter.report_soon(room_id)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        reporter = self._reporter
        loops = (
            partial(self._follower.listen, self._listen),
            reporter.keep_reporting,
            reporter.keep_sending_heartbeats,
        )
        tasks = [asyncio.create_task(self._restart_on_failure(loop)) for loop in loops]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            self._follower.stop()
            await reporter.remove_this_server()

    async def _restart_on_failure(self, loop: Callable[[], Awaitable[None]]) -> None:
        while True:
            try:
                await loop()
            except Exception as fault:
                report_fault("Keeping in touch with the other servers", fault)
            await asyncio.sleep(self._settings.retry_after)


def servers_of(
    held: Mapping[str, LiveRoom], players: Players, store: Store, settings: SiteSettings
) -> SingleServer | Cluster:
    return Cluster(held, players, store, store.listen, settings) if store.listen else SingleServer()
