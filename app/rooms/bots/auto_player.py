"""The moves that nobody sends: the bots', and those for players who ran out of time."""

import asyncio
import math
import weakref
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Protocol

from app import clock
from app.rooms.actions import absence, over_days, play
from app.rooms.actions.play import MatchCursor
from app.rooms.audience import Audience
from app.rooms.bots.pacing import paces
from app.rooms.bots.thinking import Bots
from app.rooms.presence import Presence
from app.rooms.presence_tracker import PresenceTracker
from app.rooms.state import RoomState
from app.server.right_of_way import right_of_way
from app.site_settings import SiteSettings
from engine.entries import Seat
from engine.refusals import IllegalMove, Refusal
from engine.sight import Level
from engine.take_backs import RevocableMatch

STAND_IN_LEVEL: Level = "normal"


class PlayableRoom(Protocol):
    """What bots and timers need of a live room."""

    settings: SiteSettings
    state: RoomState
    audience: Audience
    presence: Presence
    address: str
    serving_since: float

    async def do(self, action: Callable[..., Any], *args: Any) -> Any: ...

    def update_presence(self) -> None: ...

    def report(self, fault: BaseException) -> None: ...


class AutoPlayer:
    def __init__(self, live: PlayableRoom, tracker: PresenceTracker, bots: Bots) -> None:
        self._live: PlayableRoom = weakref.proxy(live)  # so that a closed room is freed at once
        self._tracker, self._bots = tracker, bots
        self._task: asyncio.Task[None] | None = None
        self._paused_at: MatchCursor | None = None

    def schedule(self) -> None:
        """Start whatever is due, unless something is already under way."""
        live, match = self._live, self._live.state.playing
        if self._task or match is None or not self._tracker.running or live.state.room.policy.script:
            return
        cursor = MatchCursor(match.seq, live.state.room.match)
        if live.state.room.move_days and (action := self._due_over_days(match)):
            self._begin(action)
            return
        if live.presence.is_deserted:
            self._begin(partial(live.do, absence.abandon_if_deserted))
            return
        if absence.missed_helpers(live.state, live.presence):
            self._begin(partial(live.do, absence.cover_for_helpers))
            return
        for seat, deadline in live.presence.deadlines:
            if self._tracker.is_past(deadline):
                self._begin(partial(live.do, play.time_out, seat, cursor))
                return
        if (bot := self._bot_due(match)) is not None:
            self._begin(partial(self._move_bot, match, bot, cursor))

    def _due_over_days(self, match: RevocableMatch) -> Callable[[], Awaitable[None]] | None:
        live, state = self._live, self._live.state
        asker = match.game.awaited(match.state)[0]
        for seat in sorted(state.unanswered, key=lambda seat: (seat - asker) % match.players):
            is_here = live.audience.last_present(state.roster.seats[seat].player) == math.inf
            if seat not in state.bots_seats and (not is_here or self._tracker.has_waited_for_help(match)):
                return partial(live.do, play.answer_for, seat)
        if (deadline := state.room.deadline) and self._tracker.is_past(deadline - clock.system_clock_ahead()):
            return partial(live.do, over_days.pass_deadline, deadline, live.serving_since)
        return None

    async def until_idle(self) -> None:
        while self._task and not self._task.done():
            await asyncio.wait([self._task])

    @property
    def is_idle(self) -> bool:
        return self._task is None

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    def _begin(self, work: Callable[[], Awaitable[None]]) -> None:
        self._task = asyncio.create_task(self._run(work))

    def _bot_due(self, match: RevocableMatch) -> Seat | None:
        """It follows from public facts alone, so no wait tells what a hand holds."""
        room_state = self._live.state
        bots = room_state.bots_seats
        if not bots:
            return None
        mover = next((seat for seat in match.game.awaited(match.state) if seat in bots), None)
        is_open = mover is not None and self._tracker.people_to_answer(self._live.presence.away)
        if is_open and not self._tracker.has_waited_for_help(match):
            return None
        helpers = (seat for seat in room_state.unanswered if seat not in room_state.holding_on)
        return next((seat for seat in helpers if seat in bots), mover)

    async def _move_bot(self, match: RevocableMatch, seat: Seat, cursor: MatchCursor) -> None:
        live, sight = self._live, match.sight(seat)
        if live.state.room.talk and live.state.bots_talk:
            sight = sight._replace(talk=live.state.room.talk)
        level = live.state.roster.seats[seat].bot or STAND_IN_LEVEL
        pace = live.settings.bot_pace * paces(live.state, match, has_waited=self._paused_at == cursor)
        if seat in live.state.out_of_time and match.last_moved_at[seat] <= match.turn_began_at:
            pace = 0  # the table has waited long enough
        if live.state.has_people_over_days and not live.audience.sockets:
            pace = 0  # nobody is looking
        self._paused_at = cursor
        if not live.audience.leads():
            version = live.state.room.version
            await asyncio.sleep(pace + live.settings.heartbeat_every)
            if live.state.room.version != version or not self._tracker.running:
                return
            pace = 0  # the server that leads is slow, or dead
        seed = live.state.room.policy.bots_seed
        await right_of_way().give_way()
        move, _ = await asyncio.gather(
            self._bots.choose(live.address, match.game.id, level, sight, seed), asyncio.sleep(pace)
        )
        await right_of_way().take_turn()
        await live.do(play.move_for_bot, seat, cursor, move)

    async def _run(self, work: Callable[[], Awaitable[None]]) -> None:
        try:
            await work()
        except Exception as fault:
            if not isinstance(fault, Refusal):
                self._live.report(fault)
            if not _was_overtaken(fault):
                await asyncio.sleep(self._live.settings.retry_after)
        self._task = None
        self._live.update_presence()


def _was_overtaken(fault: Exception) -> bool:
    """Whether someone simply moved first, so that there is no reason to wait before the next try."""
    return isinstance(fault, IllegalMove) or (isinstance(fault, Refusal) and fault.code == "stale_move")
