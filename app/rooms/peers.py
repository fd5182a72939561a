"""The other servers on the same database, if there can be any."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from functools import partial

from app.rooms.audience import Audience
from app.rooms.following import Follower
from app.rooms.live import LiveRoom, report_fault
from app.rooms.reporting import Reporter
from app.rooms.shared_audience import SharedAudience
from app.settings import Settings
from app.store.engines import Listen
from app.store.store import Store


class Alone:
    """One server has the database to itself, so what it holds is always current."""

    def audience(self, room_id: str) -> Audience:
        return Audience()

    async def freshen(self, live: LiveRoom) -> None:
        pass

    def forget(self, room_id: str) -> None:
        pass

    @asynccontextmanager
    async def in_touch(self) -> AsyncIterator[None]:
        yield


class Peers:
    """Servers never speak to each other: all that they know of each other is in the database."""

    def __init__(
        self, held: Mapping[str, LiveRoom], store: Store, listen: Listen, settings: Settings
    ) -> None:
        self._server_id = secrets.token_hex(6)
        self._listen, self._settings = listen, settings
        self._follower = Follower(self._server_id, held, store, settings)
        self._reporter = Reporter(self._server_id, held, store, settings)

    def audience(self, room_id: str) -> Audience:
        return SharedAudience(self._server_id, partial(self._reporter.report_soon, room_id))

    async def freshen(self, live: LiveRoom) -> None:
        await self._follower.freshen(live)

    def forget(self, room_id: str) -> None:
        """The room has left this server's memory."""
        self._reporter.report_soon(room_id)

    @asynccontextmanager
    async def in_touch(self) -> AsyncIterator[None]:
        reporter = self._reporter
        duties = (
            partial(self._follower.listen, self._listen),
            reporter.keep_reporting,
            reporter.keep_beating,
        )
        tasks = [asyncio.create_task(self._keep_at(duty)) for duty in duties]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            self._follower.stop()
            await reporter.sign_off()

    async def _keep_at(self, duty: Callable[[], Awaitable[None]]) -> None:
        while True:
            try:
                await duty()
            except Exception as fault:
                report_fault("Keeping in touch with the other servers", fault)
            await asyncio.sleep(self._settings.retry_after)


def peers_of(held: Mapping[str, LiveRoom], store: Store, settings: Settings) -> Alone | Peers:
    return Peers(held, store, store.listen, settings) if store.listen else Alone()
