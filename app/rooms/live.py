"""A room in memory. One task at a time judges its changes, saves them, and only then shows them."""

import asyncio
import logging
import math
import time
import traceback
from collections import deque
from collections.abc import Awaitable, Callable, Hashable
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar

from app.rooms import seating
from app.rooms.audience import Audience, Viewer
from app.rooms.clock import Clock
from app.rooms.conductor import Conductor
from app.rooms.draft import Draft
from app.rooms.errors import no_such_room
from app.rooms.keys import Caller
from app.rooms.situation import Situation
from app.rooms.thinking import Thinkers
from app.settings import Settings
from app.store.errors import Unavailable, VersionConflict
from app.store.loading import load_room
from app.store.store import Store
from app.store.values import Stored
from engine.refusals import Refusal

log = logging.getLogger("cardtable.rooms")
Params = ParamSpec("Params")
ResultT = TypeVar("ResultT")

# Spectators come and go in crowds, so their number is brought up to date at most this often.
HEADCOUNT_DELAY = 0.5


def report_fault(where: str, fault: BaseException) -> None:
    """Log where a fault arose, but not its message, which could hold a hidden card or a token."""
    trace = "".join(traceback.format_tb(fault.__traceback__)).rstrip()
    log.error("%s failed with %s\n%s", where, type(fault).__name__, trace)


class LiveRoom:
    def __init__(
        self, stored: Stored, audience: Audience, store: Store, thinkers: Thinkers, settings: Settings
    ) -> None:
        self.id = stored.room.id
        self.settings = settings
        self.situation = Situation(stored.room, settings.chat_kept)
        self.situation.catch_up(stored)
        self.audience = audience
        self._shared: dict[Hashable, Any] = {}
        self.closed = False  # deleted, or gone from memory
        self.last_used = time.time()
        self.changed_at = time.monotonic()
        self._store = store
        self._clock = Clock(self.situation, self.audience, settings)
        self.conductor = Conductor(self, self._clock, thinkers)
        self._queue: deque[tuple[Callable[[], Awaitable[Any]], asyncio.Future[Any]]] = deque()
        self._worker: asyncio.Task[None] | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at = math.inf
        self._in_doubt = False  # a commit failed, but may have been saved
        self.standing = self._clock.read(time.time())

    def shared(
        self, key: Hashable, make: Callable[Params, ResultT], *args: Params.args, **kwargs: Params.kwargs
    ) -> ResultT:
        """Something that viewers have in common, made once and kept until the room changes."""
        made: ResultT = self._shared.get(key) or self._shared.setdefault(key, make(*args, **kwargs))
        return made

    # Changes

    async def do(
        self,
        action: Callable[Concatenate[Draft, Params], ResultT],
        *args: Params.args,
        **kwargs: Params.kwargs,
    ) -> ResultT:
        """Judge an action in its turn, and return once its change is on disk. Raises `Refusal`."""
        return await self._enqueue(partial(self._carry_out, lambda draft: action(draft, *args, **kwargs)))

    async def catch_up(self, version: float = math.inf) -> None:
        """Take in whatever another process has done to the room, unless it has this version by its turn."""

        async def reload_if_behind() -> None:
            if self.situation.room.version < version:
                await self._reload()

        await self._enqueue(reload_if_behind)

    def _enqueue(self, step: Callable[[], Awaitable[ResultT]]) -> asyncio.Future[ResultT]:
        done = asyncio.get_running_loop().create_future()
        self._queue.append((step, done))
        if self._worker is None:
            self._worker = asyncio.create_task(self._work())
        return done

    async def _work(self) -> None:
        self.audience.change_in_hand = True
        while self._queue:
            step, done = self._queue.popleft()
            try:
                outcome = await step()
            except Exception as fault:
                if not done.cancelled():
                    done.set_exception(fault)
            else:
                if not done.cancelled():
                    done.set_result(outcome)
        self._worker, self.audience.change_in_hand = None, False

    async def _carry_out(self, action: Callable[[Draft], ResultT]) -> ResultT:
        if self._in_doubt:
            await self._reload()
        while not self.closed:
            draft = Draft(self.situation, self.standing, self.settings)
            try:
                outcome = action(draft)
            except Refusal:
                # Never refuse on old news.
                if await self._reload():
                    continue
                raise
            if await self._save(draft):
                return outcome
            await self._reload()
        raise no_such_room()

    async def _save(self, draft: Draft) -> bool:
        """False if someone else changed the room first."""
        change = draft.change()
        if change is None:
            return not await self._reload()  # with no version to check, "nothing to do" may be old news
        try:
            await self._store.commit(change)
        except VersionConflict:
            return False
        except Unavailable:
            self._in_doubt = True
            raise
        if draft.match:
            for step in draft.steps:
                draft.match.advance(step)
        self.situation.adopt(change.after, draft.match)
        self.situation.notes.extend(change.notes)
        if change.deletes_room:
            self.close()
        else:
            self.review(changed=True)
        return True

    async def _reload(self) -> bool:
        """Returns whether there was news."""
        stored = await self._store.read(load_room, self.id, self.situation.known)
        self._in_doubt = False
        if stored is None:
            self.close()
        elif isinstance(stored, Stored):
            self.situation.catch_up(stored)
            self.review(changed=True)
        return stored is None or isinstance(stored, Stored)

    # Presence and time

    def join(self, viewer: Viewer) -> None:
        self.audience.join(viewer)
        self._notice(viewer.caller)
        viewer.notify()

    def leave(self, viewer: Viewer) -> None:
        self.audience.leave(viewer)
        self.last_used = time.time()
        self.count_present(viewer.caller, seconds=0)
        self._review_at(self.last_used + HEADCOUNT_DELAY)

    def count_present(self, caller: Caller, seconds: float) -> None:
        if caller in self.situation.roster.by_token:
            self.audience.count_present(caller, time.time() + seconds)
            self.review()

    async def welcome_back(self, caller: Caller) -> None:
        """A player who returns takes their seat back from the bot that stood in."""
        member = self.situation.roster.by_token.get(caller)
        if member and member.stand_in:
            await self.do(seating.come_back, caller)

    def _notice(self, caller: Caller) -> None:
        if caller in self.situation.roster.by_token or self.audience.sockets == 1:
            self.review()
        else:
            self._review_at(time.time() + HEADCOUNT_DELAY)

    def review(self, changed: bool = False) -> None:
        """Read the clock, tell the viewers if anything is new, and cue the bots and timers."""
        if self.closed:
            return
        standing = self._clock.read(time.time())
        if changed or standing != self.standing:
            self.standing, self._shared, self.changed_at = standing, {}, time.monotonic()
            self.audience.wake(self.situation.roster.seated_tokens)
        self.conductor.cue()
        self._review_at(self._clock.next_reading)

    def _review_at(self, moment: float) -> None:
        # An alarm that is set too early only reviews once more, which costs less than resetting it each move.
        if moment < self._alarm_at and not self.closed:
            if self._alarm:
                self._alarm.cancel()
            self._alarm_at = moment
            self._alarm = asyncio.get_running_loop().call_later(max(0.001, moment - time.time()), self._ring)

    def _ring(self) -> None:
        self._alarm, self._alarm_at = None, math.inf
        self.review()

    # Leaving memory

    def is_idle_since(self, moment: float) -> bool:
        in_use = self._worker is not None or self.audience.anyone_here(time.time())
        return not in_use and self.last_used < moment

    def close(self) -> None:
        self.closed = True
        self.conductor.stop()
        if self._alarm:
            self._alarm.cancel()
        self.audience.wake(self.situation.roster.seated_tokens)

    def report(self, fault: BaseException) -> None:
        report_fault(f"Room {self.id}", fault)
