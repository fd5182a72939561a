"""Making a match's review, a few positions at a time, in a process that gives way to the tables' bots."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from app.clock import HOUR
from app.errors import Busy, TooLarge, TooMany, report_fault
from app.features.replays import jobs
from app.features.replays.queries import load_review, save_review
from app.features.replays.settings import ReplaySettings
from app.features.replays.timeline import Timeline
from app.server.workers import FOR_A_VISITOR
from app.store.errors import Unavailable
from app.web.site import Site
from engine.refusals import Phrase
from engine.review import Mistake, Review, review_from, review_of

POSITIONS_A_JOB = 12
MOST_SET_ASIDE = 200


@dataclass
class _Making:
    address: str
    outlook: Sequence[float] = ()
    mistakes: list[Mistake] = field(default_factory=list)
    positions_done: int = 0


class Reviewer:
    def __init__(self, site: Site) -> None:
        self._store, self._workers, self._settings = (
            site.store,
            site.workers,
            site.settings.of(ReplaySettings),
        )
        self._reviews = site.limits.rate(
            self._settings.reviews_per_hour,
            HOUR,
            "too_many_reviews",
            Phrase("Too many reviews: the limit is %(most)s an hour. Wait and try again."),
        )
        self._making: dict[str, _Making] = {}  # by match
        self._set_aside: dict[str, _Making] = {}  # those that timed out, the oldest first
        self._tasks: set[asyncio.Task[None]] = set()

    async def review(self, address: str, timeline: Timeline) -> Review | float:
        """The review, or the share of it that is done."""
        match_id = timeline.heading.id
        if match_id not in self._making and (kept := await self._store.read(load_review, match_id)):
            return review_from(kept)
        if match_id not in self._making:
            self._require_room(address, timeline)
            if match_id not in self._set_aside:
                self._reviews.count(address)
            self._making[match_id] = self._set_aside.pop(match_id, _Making(address))
            self._tasks.add(task := asyncio.create_task(self._make(timeline)))
            task.add_done_callback(self._tasks.discard)
        return self._making[match_id].positions_done / max(1, timeline.last)

    async def __aenter__(self) -> None:
        pass

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()

    def _require_room(self, address: str, timeline: Timeline) -> None:
        if timeline.entries > (most := self._settings.max_review_entries):
            raise TooLarge(
                "too_long_to_review",
                "This match is too long to review: the limit is %(most)s moves.",
                most=most,
            )
        if sum(each.address == address for each in self._making.values()) >= self._settings.reviews_at_once:
            raise TooMany("bot_busy", "The bot is busy. Ask again in a moment.", Busy.retry_after)
        if len(self._making) >= self._settings.max_reviews_under_way:
            raise Busy

    async def _make(self, timeline: Timeline) -> None:
        """One that times out goes on from where it was, when it is next asked for."""
        making = self._making[timeline.heading.id]
        try:
            if not making.outlook:
                making.outlook = await self._workers.run(
                    FOR_A_VISITOR, making.address, jobs.outlook, timeline
                )
            for first in range(making.positions_done, timeline.last, POSITIONS_A_JOB):
                positions = range(first, min(first + POSITIONS_A_JOB, timeline.last))
                job = (jobs.mistakes, timeline, positions, self._settings.bot_effort)
                making.mistakes += await self._workers.run(FOR_A_VISITOR, making.address, *job)
                making.positions_done = positions.stop
            review = review_of(making.outlook, making.mistakes, len(timeline.names))
            await self._store.write(save_review, timeline.heading.id, review.to_json())
        except Exception as fault:
            if isinstance(fault, Busy | Unavailable):
                self._set_aside[timeline.heading.id] = making
                if len(self._set_aside) > MOST_SET_ASIDE:
                    del self._set_aside[next(iter(self._set_aside))]
            else:
                report_fault("A review", fault)
            await asyncio.sleep(self._settings.retry_after)
        finally:
            del self._making[timeline.heading.id]
