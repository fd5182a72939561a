"""A room in memory. One task at a time judges its changes, saves them, and only then shows them."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Awaitable, Callable, Hashable
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar, TypeVarTuple

from app import clock
from app.errors import no_such_room, report_fault
from app.rooms.actions import absence, gallery, over_days
from app.rooms.actions.draft import Draft
from app.rooms.audience import Audience, Viewer
from app.rooms.bots.auto_player import AutoPlayer
from app.rooms.bots.thinking import Bots
from app.rooms.cheers import CheerBox
from app.rooms.outlook.history import Outlook, OutlookHistory
from app.rooms.outlook.service import OutlookService
from app.rooms.presence_tracker import PresenceTracker
from app.rooms.roster import Visitor
from app.rooms.state import RoomState
from app.server.right_of_way import right_of_way
from app.site_settings import SiteSettings
from app.store.errors import Unavailable, VersionConflict
from app.store.loading import load_room
from app.store.store import Store
from app.store.values import MemberId, RoomDelta
from engine.outlook import has_outlook
from engine.refusals import Refusal

Args = TypeVarTuple("Args")
Params = ParamSpec("Params")
ResultT = TypeVar("ResultT")

# Spectators come and go in crowds, so their number is brought up to date at most this often.
HEADCOUNT_DELAY = 0.5


class LiveRoom:
    def __init__(
        self,
        state: RoomState,
        audience: Audience,
        store: Store,
        bots: Bots,
        outlooks: OutlookService,
        settings: SiteSettings,
    ) -> None:
        self.id = state.room.id
        self.settings = settings
        self.state = state
        self.audience = audience
        self.address = ""  # whose share of the bots' workers it uses; never stored
        # Of the members who have typed a name or a line here, and whether the site's warden has been told.
        self.authors: dict[MemberId, tuple[str, bool]] = {}
        self._cache: dict[Hashable, Any] = {}
        self.serving_since = store.opened_at
        self.closed = False  # deleted, or gone from memory
        self.last_used = clock.now()
        self.times_opened = 0
        self.moves_under_way = 0  # of people, which go before all other work
        self.changed_at = time.monotonic()
        self._store, self._outlooks = store, outlooks
        self._history: OutlookHistory | None = None
        self._cheers = CheerBox(settings.cheer_gap)
        self._tracker = PresenceTracker(self.state, self.audience, settings)
        self._queue: deque[tuple[Callable[[], Awaitable[Any]], asyncio.Future[Any]]] = deque()
        self._worker: asyncio.Task[None] | None = None
        self._update_timer: asyncio.TimerHandle | None = None
        self._next_update_at = math.inf
        self._commit_in_doubt = False  # a commit failed, but may have been saved
        self.presence = self._tracker.update(clock.now())
        self.auto_player = AutoPlayer(self, self._tracker, bots)

    def cached(self, key: Hashable, make: Callable[[*Args], ResultT], *args: *Args) -> ResultT:
        """Something that viewers have in common, made once and kept until the room changes."""
        made: ResultT | None = self._cache.get(key)
        if made is None:
            made = self._cache[key] = make(*args)
        return made

    # Changes

    async def do(
        self,
        action: Callable[Concatenate[Draft, Params], ResultT],
        *args: Params.args,
        **kwargs: Params.kwargs,
    ) -> ResultT:
        """Judge an action in its turn, and return once its change is on disk. Raises `Refusal`."""
        return await self._enqueue(
            partial(self._judge_and_save, lambda draft: action(draft, *args, **kwargs))
        )

    async def move(
        self,
        action: Callable[Concatenate[Draft, Params], object],
        *args: Params.args,
        **kwargs: Params.kwargs,
    ) -> None:
        """`do`, for a person's move."""
        self.moves_under_way += 1
        try:
            with right_of_way():
                await self.do(action, *args, **kwargs)
        finally:
            self.moves_under_way -= 1

    async def catch_up(self, version: float = math.inf) -> None:
        """Take in whatever another process has done to the room, unless it has this version by its turn."""

        async def reload_if_behind() -> None:
            if self.state.room.version < version:
                await self._reload()

        await self._enqueue(reload_if_behind)

    def _enqueue(self, step: Callable[[], Awaitable[ResultT]]) -> asyncio.Future[ResultT]:
        done = asyncio.get_running_loop().create_future()
        self._queue.append((step, done))
        if self._worker is None:
            self._worker = asyncio.create_task(self._work())
        return done

    async def _work(self) -> None:
        self.audience.change_pending = True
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
        self._worker, self.audience.change_pending = None, False

    async def _judge_and_save(self, action: Callable[[Draft], ResultT]) -> ResultT:
        if self._commit_in_doubt:
            await self._reload()
        while not self.closed:
            draft = Draft(self.state, self.presence, self.audience, self.settings)
            try:
                outcome = action(draft)
                over_days.follow_up(draft)
            except Refusal:
                # Another server may have changed the room so that the action is now allowed.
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
            return not await self._reload()  # another server may have made it something to do
        try:
            await self._store.commit(change)
        except VersionConflict:
            return False
        except Unavailable:
            self._commit_in_doubt = True
            raise
        if draft.match:
            for step in draft.steps:
                draft.match.advance(step)
        self.state.adopt(change.after, draft.match)
        self.state.take_notes(change)
        if change.before and change.before.members is not change.after.members:
            self.audience.keep_only(self.state.roster.by_player)
        if change.deletes_room:
            self.close()
        else:
            self.update_presence(changed=True)
        return True

    async def _reload(self) -> bool:
        """Returns whether the room had changed."""
        stored = await self._store.read(load_room, self.id, self.state.cursor)
        self._commit_in_doubt = False
        if stored is None:
            self.close()
        elif isinstance(stored, RoomDelta):
            self.state.catch_up(stored)
            self.update_presence(changed=True)
        return stored is None or isinstance(stored, RoomDelta)

    # Presence and time

    def join(self, viewer: Viewer) -> None:
        self.audience.join(viewer)
        self._update_after_join(viewer.visitor)
        viewer.notify()

    def leave(self, viewer: Viewer) -> None:
        self.audience.leave(viewer)
        self.last_used = clock.now()
        self.count_present(viewer.visitor, seconds=0)
        self._update_at(self.last_used + HEADCOUNT_DELAY)

    def count_present(self, visitor: Visitor, seconds: float) -> None:
        if visitor in self.state.roster.by_player:
            self.audience.count_present(visitor, clock.now() + seconds)
            self.update_presence()

    async def welcome(self, visitor: Visitor) -> None:
        """For someone who has just come, and whom a free seat or a table may be waiting for."""
        state, member = self.state, self.state.roster.by_player.get(visitor)
        if member is None:
            return
        is_expected = member.seat is not None and state.is_awaiting_arrival(member.seat)
        if is_expected or (member.waiting and state.room.status == "lobby"):
            self.count_present(visitor, self.settings.away_after)
            await self.do(absence.arrive, visitor)

    def _update_after_join(self, visitor: Visitor) -> None:
        if visitor in self.state.roster.by_player or self.audience.sockets == 1:
            self.update_presence()
        else:
            self._update_at(clock.now() + HEADCOUNT_DELAY)

    def update_presence(self, changed: bool = False) -> None:
        """Update who is present, tell the viewers if anything is new, and schedule bots and timers."""
        if self.closed:
            return
        presence = self._tracker.update(clock.now())
        if changed or presence != self.presence:
            self.presence, self._cache, self.changed_at = presence, {}, time.monotonic()
            self.audience.notify_all(self.state.roster.seated_players)
        self.auto_player.schedule()
        self._update_at(self._tracker.next_change_at)

    def _update_at(self, moment: float) -> None:
        # A timer that is set too early only updates once more, which costs less than resetting it each move.
        if moment < self._next_update_at and not self.closed:
            if self._update_timer:
                self._update_timer.cancel()
            self._next_update_at = moment
            self._update_timer = asyncio.get_running_loop().call_later(
                max(0.001, moment - clock.now()), self._on_update_timer
            )

    def _on_update_timer(self) -> None:
        self._update_timer, self._next_update_at = None, math.inf
        self.update_presence()

    # Spectators

    def cheer(self, visitor: Visitor, kind: object) -> None:
        cheer = gallery.read_cheer(self.state, visitor, kind)
        self._cheers.add(cheer, lambda counts: self.do(gallery.add_cheers, counts))

    def follow_outlook(self) -> OutlookHistory | None:
        """The outlook so far. Spectators are told when there is more."""
        match, history = self.state.match, self._history
        if history is None or history.match is not match:
            history = self._history = OutlookHistory(match) if match and has_outlook(match.game.id) else None
        if history:
            self._outlooks.want(history, self._tell_spectators)
        return history

    async def outlook(self) -> Outlook | None:
        """For the present position. Raises `Busy`."""
        if history := self.follow_outlook():
            await self._outlooks.catch_up(history, self._tell_spectators)
        return history.latest if history else None

    def _tell_spectators(self) -> None:
        # A big screen may have been opened with a player's token.
        self.audience.notify_all(self.state.roster.seated_players)

    # Leaving memory

    def is_idle_since(self, moment: float) -> bool:
        in_use = (
            self._worker is not None or self.audience.anyone_here(clock.now()) or self.state.runs_unattended
        )
        return not in_use and self.last_used < moment

    def close(self) -> None:
        self.closed = True
        self.auto_player.stop()
        if self._update_timer:
            self._update_timer.cancel()
            self._update_timer = None
        self.audience.notify_all(self.state.roster.seated_players)

    def report(self, fault: BaseException) -> None:
        report_fault(f"Room {self.id}", fault)
