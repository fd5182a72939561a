"""The database as the event loop uses it: reads in a few threads, and writes in one."""

import asyncio
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Engine, event
from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from app.server.metrics import Metrics
from app.server.right_of_way import right_of_way
from app.site_settings import SiteSettings
from app.store import backends, maintenance, saving, schema
from app.store.errors import Unavailable, unavailable
from app.store.sqlite_watch import DatabaseWatch
from app.store.values import Change

Params = ParamSpec("Params")
ResultT = TypeVar("ResultT")

READERS = 4


class Store:
    def __init__(
        self,
        settings: SiteSettings,
        metrics: Metrics | None = None,
        listeners: saving.Listeners = saving.NO_LISTENERS,
    ) -> None:
        """Open the database and migrate it. Raises `Unusable`."""
        self._settings = settings
        self._metrics, self.listeners = metrics or Metrics(), listeners
        url = backends.read_url(settings.database)
        self._engine = backends.connect(url, settings.database_timeout)
        self.listen = backends.listener(url, settings.database_timeout)
        self._let_go = backends.claim(url)
        try:
            schema.migrate(self._engine)
            self._watch = watch = backends.watch(url, settings.database_timeout)
        except BaseException:
            self._let_go()
            raise
        self.opened_at = time.time()
        event.listen(self._engine, "do_connect", lambda *_: watch.before_connecting())
        self._readers = _TransactionPool(self._engine, watch, READERS, "read")
        self._writer = _WritingPool(backends.for_writing(self._engine), watch, 1, "write")
        self._waiting: list[tuple[Change, asyncio.Future[None]]] = []
        self._committing: asyncio.Task[None] | None = None

    async def read(
        self,
        query: Callable[Concatenate[Connection, Params], ResultT],
        *args: Params.args,
        **kwargs: Params.kwargs,
    ) -> ResultT:
        """Run a query on one consistent moment of the database."""
        return await self._readers.run(lambda connection: query(connection, *args, **kwargs))

    async def write(
        self,
        work: Callable[Concatenate[Connection, Params], ResultT],
        *args: Params.args,
        **kwargs: Params.kwargs,
    ) -> ResultT:
        """Run work in a transaction of its own. Rooms change through `commit` instead."""
        return await self._writer.run(lambda connection: work(connection, *args, **kwargs))

    async def commit(self, change: Change) -> None:
        """Return once the change is on disk. Raises `VersionConflict` or `Unavailable`."""
        saved, asked_at = asyncio.get_running_loop().create_future(), time.monotonic()
        self._waiting.append((change, saved))
        if self._committing is None:
            self._committing = asyncio.create_task(self._commit_waiting())
        await saved
        self._metrics.committed(asked_at, change.entries)

    async def _commit_waiting(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                changes, moves_before = [change for change, _ in batch], right_of_way().moves
                faults = await loop.run_in_executor(
                    self._writer.threads, self._save, changes, time.monotonic()
                )
                for (_, saved), fault in zip(batch, faults, strict=True):
                    if saved.cancelled():
                        continue
                    if fault:
                        saved.set_exception(fault)
                    else:
                        saved.set_result(None)
                is_a_lone_move_next = right_of_way().moves and not moves_before
                if self._waiting and not is_a_lone_move_next:
                    # Changes come faster than they are saved, and a commit costs far more than a row in it.
                    await asyncio.sleep(self._settings.commit_gap)
        finally:
            self._committing = None

    def _save(self, changes: list[Change], asked_at: float) -> list[Exception | None]:
        """All together, for one wait on the disk; but one room's fault must not fail the others."""
        save = partial(
            saving.save, changes=changes, notes_kept=self._settings.chat_kept, listeners=self.listeners
        )
        try:
            self._writer.transact(save, asked_at)
        except Unavailable:
            return [Unavailable() for _ in changes]
        except Exception as fault:
            if len(changes) == 1:
                return [fault]
            middle = len(changes) // 2
            return self._save(changes[:middle], asked_at) + self._save(changes[middle:], asked_at)
        return [None] * len(changes)

    async def look_over(self) -> None:
        """Raises `Unavailable` if the database cannot keep moves, and tells the log why."""
        await self.write(maintenance.probe)
        await asyncio.to_thread(self._watch.look_over)

    async def close(self) -> None:
        """Finish the commits in hand."""
        if self._committing:
            await self._committing
        self._readers.threads.shutdown(cancel_futures=True)
        self._writer.threads.shutdown(cancel_futures=True)
        self._engine.dispose()
        self._watch.close()
        self._let_go()


class _TransactionPool:
    """Threads that run transactions."""

    def __init__(self, engine: Engine, watch: DatabaseWatch, threads: int, name: str) -> None:
        self.threads = ThreadPoolExecutor(threads, name)
        self._engine, self._watch = engine, watch
        self._failed_at = -math.inf

    def run(self, work: Callable[[Connection], ResultT]) -> asyncio.Future[ResultT]:
        return asyncio.get_running_loop().run_in_executor(self.threads, self.transact, work, time.monotonic())

    def transact(self, work: Callable[[Connection], ResultT], asked_at: float) -> ResultT:
        # Work that queued behind a failure fails with it, or each would wait out a time-out of its own.
        if asked_at < self._failed_at:
            raise Unavailable
        self._watch.require_usable()
        try:
            with self._engine.begin() as connection:
                return work(connection)
        except (OperationalError, InterfaceError, PoolTimeout) as error:
            self._failed_at = time.monotonic()
            raise unavailable(error) from None
        except DBAPIError as error:
            self._watch.note_failure(error.orig)
            raise


class _WritingPool(_TransactionPool):
    def transact(self, work: Callable[[Connection], ResultT], asked_at: float) -> ResultT:
        self._watch.before_write()
        result = super().transact(work, asked_at)
        self._watch.after_write()
        return result
