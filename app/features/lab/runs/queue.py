"""The server's side of the lab: it takes queued runs one at a time, and has a worker process play them."""

import asyncio
import logging
import secrets
from collections.abc import Mapping
from contextlib import suppress
from time import monotonic, time

from app.errors import TooMany
from app.features.lab import queries
from app.features.lab.catalog import catalog_of
from app.features.lab.queries import OPEN, Listed, Run, Snapshot, Status
from app.features.lab.runs.forms import read_experiment
from app.features.lab.runs.orders import Order, Planner
from app.features.lab.runs.worker import play_for, sample_records
from app.features.lab.settings import LabSettings
from app.players.callers import Caller
from app.server.workers import Work
from app.store.errors import Unavailable
from app.web.site import Site
from engine.refusals import Refusal

log = logging.getLogger("cardtable.lab")

RUNS_A_PERSON = 2
RETRY_SECONDS = 30
REPEAT_SECONDS = 60  # for which an order that has already finished is not played again


class RunQueue:
    def __init__(self, site: Site) -> None:
        self._store, self._workers, self._settings = site.store, site.workers, site.settings.of(LabSettings)
        self.catalog = catalog_of(site.kits.values())
        self.planner = Planner(self._settings, self.catalog)
        self._has_new_run = asyncio.Event()
        self._admitting = asyncio.Lock()
        self._addresses: dict[str, str] = {}  # of the open runs that came through this server; never stored

    async def add(self, order: Order, caller: Caller, address: str) -> str:
        """Queue a run, and return its id. The same order sent twice gets the same run."""
        async with self._admitting:
            if earlier := await self._store.read(
                queries.same_order, caller.ids, order.fields, time() - REPEAT_SECONDS, self._lost_before()
            ):
                return earlier
            owners = await self._store.read(queries.open_owners, self._lost_before())
            if sum(each in caller.ids for each in owners.values()) >= RUNS_A_PERSON:
                raise Refusal("too_many_runs", "Your earlier runs must finish, or be cancelled, first.")
            self._addresses = {run: each for run, each in self._addresses.items() if run in owners}
            self._require_share(address)
            if len(owners) >= self._settings.lab_max_queue:
                raise Refusal("lab_busy", "The lab's queue is full. Try again in a few minutes.")
            run_id, title, planned = secrets.token_hex(8), order.experiment.title, order.matches
            await self._store.write(
                queries.enqueue, run_id, caller.player, title, order.fields, planned, time()
            )
            self._addresses[run_id] = address
        self._has_new_run.set()
        return run_id

    def _require_share(self, address: str) -> None:
        share = self._settings.lab_runs_per_address
        if self._settings.rate_limits and list(self._addresses.values()).count(address) >= share:
            message = f"Your address has reached its limit of {share} runs. One must finish, or be cancelled."
            raise TooMany("too_many_runs", message, RETRY_SECONDS)

    async def find(self, run_id: str) -> Run | None:
        return await self._store.read(queries.find, run_id, self._lost_before())

    async def runs_of(self, caller: Caller, skip: int, most: int) -> list[Listed]:
        return await self._store.read(queries.of_player, caller.ids, skip, most, self._lost_before())

    async def cancel(self, run_id: str) -> None:
        """Whichever server is playing it finds out at its next report."""
        await self._change_status(run_id, OPEN, "cancelled")

    async def __aenter__(self) -> None:
        self._working = asyncio.create_task(self._work())

    async def __aexit__(self, *_: object) -> None:
        self._working.cancel()
        await asyncio.wait([self._working])

    def _lost_before(self) -> float:
        return time() - self._settings.lab_lost_after

    async def _change_status(self, run_id: str, before: tuple[Status, ...], after: Status) -> bool:
        return await self._store.write(queries.change_status, run_id, before, after, time())

    async def _work(self) -> None:
        while True:
            self._has_new_run.clear()
            try:
                while queued := await self._store.read(queries.next_queued):
                    if await self._change_status(queued[0], ("queued",), "running"):
                        await self._supervise(*queued)
            except Unavailable:
                pass  # the store has logged it, and the next round tries again
            except Exception:
                log.exception("The lab's queue failed.")
            # Even with no new run here, look now and then for runs that another server left behind.
            with suppress(TimeoutError):
                async with asyncio.timeout(self._settings.lab_lost_after):
                    await self._has_new_run.wait()

    async def _supervise(self, run_id: str, form: Mapping[str, str]) -> None:
        """Play a run while reporting that it lives, until it ends, is cancelled or is out of time."""
        playing = asyncio.create_task(self._play(run_id, form))
        deadline = monotonic() + self._settings.lab_max_seconds
        status: Status = "queued"  # if the server stops: the same seed will give the same figures again
        try:
            while not playing.done() and monotonic() < deadline and await self._still_wanted(run_id):
                await asyncio.wait([playing], timeout=self._settings.lab_refresh)
            if not playing.done():
                status = "out_of_time"  # or cancelled, which the change below leaves as it is
            elif fault := playing.exception():
                log.error("A lab run failed.", exc_info=fault)
                status = "failed"
            else:
                status = "finished"
        finally:
            playing.cancel()
            with suppress(Unavailable):
                await self._change_status(run_id, ("running",), status)

    async def _still_wanted(self, run_id: str) -> bool:
        try:
            return await self._change_status(run_id, ("running",), "running")
        except Unavailable:
            return True

    async def _play(self, run_id: str, form: Mapping[str, str]) -> None:
        work, samples, reports = Work("visitors", self._settings.lab_niceness, is_timed=False), None, 0
        address = self._addresses.get(run_id, "")
        experiment, began = read_experiment(self.catalog, form), monotonic()
        records = await self._workers.run(work, address, sample_records, experiment)
        try:
            while samples is None or not samples.complete:
                # Drawing takes time too, so the plots come quickly at first and then less often.
                reports += 1
                seconds = self._settings.lab_refresh * min(reports, 4)
                samples, result, plots = await self._workers.run(
                    work, address, play_for, experiment, samples, seconds
                )
                if result:
                    result["replays"] = [each["label"] for each in records]
                snapshot = Snapshot(samples.played, result, plots, [each["record"] for each in records])
                await self._save(run_id, snapshot)
        finally:
            if samples:
                self.planner.pace.observe(samples.study, samples.played, monotonic() - began)

    async def _save(self, run_id: str, snapshot: Snapshot) -> None:
        """A database that is away for a moment only holds the run up. Its time limit still counts."""
        while True:
            try:
                return await self._store.write(queries.save_snapshot, run_id, snapshot)
            except Unavailable:
                await asyncio.sleep(self._settings.lab_refresh)
