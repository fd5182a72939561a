"""The database as the event loop uses it: reads in a few threads, and writes in one."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from app.settings import Settings
from app.store import engines, saving, schema
from app.store.errors import Unavailable, cause_of
from app.store.values import Change

log = logging.getLogger("cardtable.store")
Params = ParamSpec("Params")
ResultT = TypeVar("ResultT")

READERS = 4


class Store:
    def __init__(self, settings: Settings) -> None:
        """Open the database and migrate it. Raises `Unusable`."""
        self._settings = settings
        self._engine = engines.connect(engines.read_url(settings.database), settings.database_timeout)
        schema.migrate(self._engine)
        self._writing = engines.for_writing(self._engine)
        self._readers = ThreadPoolExecutor(READERS, "read")
        self._writer = ThreadPoolExecutor(1, "write")
        self._waiting: list[tuple[Change, asyncio.Future[None]]] = []
        self._committing: asyncio.Task[None] | None = None

    async def read(
        self,
        query: Callable[Concatenate[Connection, Params], ResultT],
        *args: Params.args,
        **kwargs: Params.kwargs,
    ) -> ResultT:
        """Run a query on one consistent moment of the database."""
        return await asyncio.get_running_loop().run_in_executor(
            self._readers, lambda: _transact(self._engine, query, *args, **kwargs)
        )

    async def write(
        self,
        work: Callable[Concatenate[Connection, Params], ResultT],
        *args: Params.args,
        **kwargs: Params.kwargs,
    ) -> ResultT:
        """Run work in a transaction of its own. Rooms change through `commit` instead."""
        return await asyncio.get_running_loop().run_in_executor(
            self._writer, lambda: _transact(self._writing, work, *args, **kwargs)
        )

    async def commit(self, change: Change) -> None:
        """Return once the change is on disk. Raises `VersionConflict` or `Unavailable`."""
        saved = asyncio.get_running_loop().create_future()
        self._waiting.append((change, saved))
        if self._committing is None:
            self._committing = asyncio.create_task(self._commit_waiting())
        await saved

    async def _commit_waiting(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                faults = await loop.run_in_executor(self._writer, self._save, [change for change, _ in batch])
                for (_, saved), fault in zip(batch, faults, strict=True):
                    if saved.cancelled():
                        continue
                    if fault:
                        saved.set_exception(fault)
                    else:
                        saved.set_result(None)
        finally:
            self._committing = None

    def _save(self, changes: list[Change]) -> list[Exception | None]:
        """All together, for one wait on the disk; but one room's fault must not fail the others."""
        try:
            _transact(self._writing, saving.save, changes, self._settings.chat_kept)
        except Unavailable:
            return [Unavailable() for _ in changes]
        except Exception as fault:
            if len(changes) == 1:
                return [fault]
            middle = len(changes) // 2
            return self._save(changes[:middle]) + self._save(changes[middle:])
        return [None] * len(changes)

    async def close(self) -> None:
        """Finish the commits in hand."""
        if self._committing:
            await self._committing
        self._readers.shutdown(cancel_futures=True)
        self._writer.shutdown(cancel_futures=True)
        self._engine.dispose()


def _transact(
    engine: Engine,
    work: Callable[Concatenate[Connection, Params], ResultT],
    *args: Params.args,
    **kwargs: Params.kwargs,
) -> ResultT:
    try:
        with engine.begin() as connection:
            return work(connection, *args, **kwargs)
    except (OperationalError, InterfaceError, PoolTimeout) as error:
        log.warning("The database is unavailable: %s", cause_of(error))
        raise Unavailable from None
