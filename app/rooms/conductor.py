"""The moves that nobody sends: the bots', and those for players who ran out of time."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING

from app.rooms import play
from app.rooms.clock import Clock
from app.rooms.play import Position
from app.rooms.roster import is_played_by_bot
from app.rooms.thinking import Thinkers
from engine.entries import Move, Seat
from engine.match import Match
from engine.refusals import IllegalMove, Refusal
from engine.sight import Level, sight_of

if TYPE_CHECKING:
    from app.rooms.live import LiveRoom

STAND_IN_LEVEL: Level = "normal"
ANSWER_PACE = 0.4  # to answer a request
SHOW_PACE = 2  # with only bots at the table, nobody's thinking gives spectators time to follow
BREATHER_PACE = 2.5  # for people to take in a new table, or to use one bot's help before the next covers it


class Conductor:
    def __init__(self, live: "LiveRoom", clock: Clock, thinkers: Thinkers) -> None:
        self._live, self._clock, self._thinkers = live, clock, thinkers
        self._cued: asyncio.Task[None] | None = None
        self._breather_at: Position | None = None

    def cue(self) -> None:
        """Start whatever is due, unless something is already under way."""
        live, match = self._live, self._live.situation.playing
        if self._cued or match is None or not self._clock.running:
            return
        position = Position(match.seq, live.situation.room.match)
        for seat, deadline in live.standing.deadlines:
            if self._clock.has_come(deadline):
                self._begin(partial(live.do, play.time_out, seat, position))
                return
        if (bot := self._bot_due(match)) is not None:
            self._begin(partial(self._move_bot, match, bot, position))

    @property
    def is_resting(self) -> bool:
        return self._cued is None

    def stop(self) -> None:
        if self._cued:
            self._cued.cancel()

    def _begin(self, work: Callable[[], Awaitable[None]]) -> None:
        self._cued = asyncio.create_task(self._see_through(work))

    def _bot_due(self, match: Match) -> Seat | None:
        """It follows from public facts alone, so no wait tells what a hand holds."""
        situation = self._live.situation
        seats = situation.roster.seats
        bots = {seat for seat, member in seats.items() if is_played_by_bot(member)}
        if not bots:
            return None
        mover = next((seat for seat in match.game.awaited(match.state) if seat in bots), None)
        declined = situation.signalled("decline", match.turn)
        unanswered = [seat for seat in match.game.invited(match.state) if seat not in declined]
        people = [
            seat for seat in unanswered if seat not in bots and seats[seat].id not in self._live.standing.away
        ]
        if mover is not None and people and not self._clock.has_waited_for_help(match):
            return None
        return next((seat for seat in unanswered if seat in bots), mover)

    def _paces(self, match: Match, position: Position, is_answer: bool) -> float:
        """How many times the usual pace to take. It too follows from public facts alone."""
        roster, awaited, last = self._live.situation.roster, match.game.awaited(match.state), match.log[-1]
        if not match.latest_move_at:
            return BREATHER_PACE
        if not is_answer:
            return 1 if roster.people else SHOW_PACE
        was_helped = isinstance(last, Move) and last.seat not in awaited
        if was_helped and self._breather_at != position and not is_played_by_bot(roster.seats[awaited[0]]):
            self._breather_at = position
            return BREATHER_PACE
        return ANSWER_PACE

    async def _move_bot(self, match: Match, seat: Seat, position: Position) -> None:
        live, sight = self._live, sight_of(match, seat)
        level = live.situation.roster.seats[seat].bot or STAND_IN_LEVEL
        pace = live.settings.bot_pace * self._paces(match, position, sight.may_pass)
        if not live.audience.leads():
            version = live.situation.room.version
            await asyncio.sleep(pace + live.settings.heartbeat_every)
            if live.situation.room.version != version or not self._clock.running:
                return
            pace = 0  # the server that leads is slow, or dead
        move, _ = await asyncio.gather(
            self._thinkers.choose(match.game.id, level, sight), asyncio.sleep(pace)
        )
        await live.do(play.move_for_bot, seat, position, move)

    async def _see_through(self, work: Callable[[], Awaitable[None]]) -> None:
        try:
            await work()
        except Exception as fault:
            if not isinstance(fault, Refusal):
                self._live.report(fault)
            if not _was_overtaken(fault):
                await asyncio.sleep(self._live.settings.retry_after)
        self._cued = None
        self._live.review()


def _was_overtaken(fault: Exception) -> bool:
    """Whether someone simply moved first, so that there is no reason to wait before the next try."""
    return isinstance(fault, IllegalMove) or (isinstance(fault, Refusal) and fault.code == "stale_move")
