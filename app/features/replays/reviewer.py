"""Making a match's review, a few positions at a time, in a process that gives way to the tables' bots."""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass

from app.errors import Busy, TooLarge, TooMany, report_fault
from app.features.replays.timeline import Timeline
from app.server.workers import FairPool
from app.site_settings import SiteSettings
from app.store.errors import Unavailable
from app.features.replays.tables import load_review, save_review
from app.store.store import Store
from engine.outlook import OutlookReader
from engine.review import Mistake, Review, judge, review_from, review_of

NICENESS = 12
POSITIONS_A_JOB = 12
MOST_AN_ADDRESS = 10  # under way at once
MOST_IN_ALL = 50
SEED = 0  # as `cardtable review` has by default, so that both say the same


@dataclass
class _Making:
    address: str
    share_done: float = 0


class Reviewer:
    def __init__(self, store: Store, settings: SiteSettings) -> None:
        self._store, self._settings = store, settings
        self._pool = FairPool(1, NICENESS, settings.bot_timeout)
        self._making: dict[str, _Making] = {}  # by match
        self._tasks: set[asyncio.Task[None]] = set()

    async def review(self, address: str, timeline: Timeline, admit: Callable[[], None]) -> Review | float:
        """The review, or the share of it that is done. `admit` may refuse to have one begun."""
        match_id = timeline.heading.id
        if match_id not in self._making and (kept := await self._store.read(load_review, match_id)):
            return review_from(kept)
        if match_id not in self._making:
            self._require_room(address, timeline)
            admit()
            self._making[match_id] = _Making(address)
            self._tasks.add(task := asyncio.create_task(self._make(timeline)))
            task.add_done_callback(self._tasks.discard)
        return self._making[match_id].share_done

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        self._pool.close()

    def _require_room(self, address: str, timeline: Timeline) -> None:
        if timeline.entries > (most := self._settings.max_review_entries):
            raise TooLarge(
                "too_long_to_review",
                "This match is too long to review: the limit is %(most)s moves.",
                most=most,
            )
        if sum(each.address == address for each in self._making.values()) >= MOST_AN_ADDRESS:
            raise TooMany("bot_busy", "The bot is busy. Ask again in a moment.", Busy.retry_after)
        if len(self._making) >= MOST_IN_ALL:
            raise Busy

    async def _make(self, timeline: Timeline) -> None:
        """One that fails is forgotten, and begun again when it is next asked for."""
        making, mistakes = self._making[timeline.heading.id], list[Mistake]()
        try:
            outlook = await self._pool.run(making.address, _outlook, timeline)
            for first in range(0, timeline.last, POSITIONS_A_JOB):
                positions = range(first, min(first + POSITIONS_A_JOB, timeline.last))
                job = (_mistakes, timeline, positions, self._settings.bot_effort)
                mistakes += await self._pool.run(making.address, *job)
                making.share_done = positions.stop / timeline.last
            review = review_of(outlook, mistakes, len(timeline.names))
            await self._store.write(save_review, timeline.heading.id, review.to_json())
        except Exception as fault:
            if not isinstance(fault, TimeoutError | BrokenExecutor | Unavailable):
                report_fault("A review", fault)
            await asyncio.sleep(self._settings.retry_after)
        finally:
            del self._making[timeline.heading.id]


def _outlook(timeline: Timeline) -> list[float]:
    reader = OutlookReader(timeline.game.id, timeline.options, len(timeline.names))
    return list(reader.outlooks(map(timeline.game.read_entry, timeline.log())))


def _mistakes(timeline: Timeline, positions: range, effort: float) -> list[Mistake]:
    judged = (
        judge(timeline.game.id, timeline.sight(position, move.seat), move, position.seq, SEED, effort)
        for position in map(timeline.position, positions)
        if (move := position.next_move)
    )
    return [mistake for mistake in judged if mistake]
