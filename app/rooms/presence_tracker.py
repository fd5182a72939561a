"""Working out a room's `Presence` from the time and from who is there."""

import math

from app.rooms.audience import Audience
from app.rooms.presence import Holdup, Pause, Presence
from app.rooms.state import RoomState
from app.site_settings import SiteSettings
from app.store.values import MemberId
from engine.entries import Seat
from engine.match import Match

_NOBODY: frozenset[int] = frozenset()


class PresenceTracker:
    """It starts afresh when a room is opened, so time that the server was down is charged to nobody."""

    def __init__(self, room_state: RoomState, audience: Audience, settings: SiteSettings) -> None:
        self._state, self._audience, self._settings = room_state, audience, settings
        self._now = 0.0
        self._waits: dict[Seat, tuple[object, float]] = {}  # what each awaited seat is asked, and since when
        self._pause: tuple[object, float] = (None, 0.0)  # after which round, and until when
        self._request: tuple[object, float] = (None, 0.0)  # in which turn help was asked, and when
        self._deserted_at = math.inf  # since when bots have played for people of whom none is there
        self.next_change_at = math.inf  # when something that was asked about will change by itself
        self.running = False  # whether bots and timers go on

    def is_past(self, moment: float) -> bool:
        """Whether the moment is past. If not, the room is looked at again then."""
        if self._now < moment < self.next_change_at:
            self.next_change_at = moment
        return moment <= self._now

    def update(self, now: float) -> Presence:
        self._now, self.next_change_at = now, math.inf
        roster, match, settings = self._state.roster, self._state.playing, self._settings
        if self._state.room.move_days:  # nobody is away or slow, and nothing waits for anyone to be there
            self.running = match is not None and not self._audience.is_served_elsewhere()
            return Presence(watchers=self._audience.watchers(roster.seated_players))
        left_at, away = self._absences()
        watchers, acting_host = self._audience.watchers(roster.seated_players), self._acting_host(away)
        pause = self._pause_after_round(match) if match else None
        self.running = match is not None and pause is None and self._is_attended(now)
        answers_until = self._answers_awaited_until(match, away) if match and self.running else None
        self._follow_waits(match if self.running and not answers_until else None)
        if match is None:
            return Presence(watchers=watchers, away=away, acting_host=acting_host)

        replaceable, holdups, deadlines, bots_seats = _NOBODY, [], [], self._state.bots_seats
        for seat, member in roster.seats.items():
            if seat in bots_seats:
                continue
            if member.id in left_at and self.is_past(left_at[member.id] + settings.stand_in_after):
                replaceable |= {seat}
            if seat not in self._waits:
                continue
            since = self._waits[seat][1]
            if self.is_past(since + settings.idle_stand_in_after):
                replaceable |= {seat}
            if member.id in away:
                holdups.append(Holdup(seat, int(left_at[member.id]), away=True))
            elif self.is_past(since + settings.slow_after):
                holdups.append(Holdup(seat, int(since), away=False))
            if self._state.room.move_seconds:
                deadlines.append((seat, since + self._time_for_a_move()))
        is_deserted = self._state.runs_unattended and self._is_deserted(away)
        return Presence(
            watchers,
            away,
            replaceable,
            acting_host,
            pause,
            tuple(holdups),
            tuple(deadlines),
            is_deserted,
            answers_until if self._state.room.move_seconds else None,
        )

    def _is_deserted(self, away: frozenset[MemberId]) -> bool:
        settings, is_empty = self._settings, len(away) == len(self._state.roster.people)
        if not (is_empty and self._state.room.matches[-1].covered):
            self._deserted_at = math.inf
            return False
        self._deserted_at = min(self._deserted_at, self._now)
        return self.is_past(self._deserted_at + settings.abandon_after * settings.timer_scale)

    def _absences(self) -> tuple[dict[MemberId, float], frozenset[MemberId]]:
        """When each player who is not connected left, and those who have been gone long enough to be away."""
        roster, left_at, away = self._state.roster, {}, _NOBODY
        for member in roster.people:
            if (at := self._audience.last_present(member.player)) < math.inf:
                left_at[member.id] = at
                if self.is_past(at + self._settings.away_after):
                    away |= {member.id}
        return left_at, away

    def _is_attended(self, now: float) -> bool:
        audience = self._audience
        return audience.anyone_present(now) or (
            self._state.runs_unattended and not audience.is_served_elsewhere()
        )

    def has_waited_for_help(self, match: Match) -> bool:
        """A bot gives people no longer to answer than a move may take."""
        allowed = min(self._settings.help_wait, self._time_for_a_move())
        return self.is_past(self._asked_at(match) + allowed)

    def _time_for_a_move(self, untimed: float = math.inf) -> float:
        seconds = self._state.room.move_seconds
        return seconds * self._settings.timer_scale if seconds else untimed

    def people_to_answer(self, away: frozenset[MemberId]) -> bool:
        """Whether anyone who is here, and no bot, has yet to answer an open request."""
        state, roster = self._state, self._state.roster
        return any(
            seat not in roster.bots_seats
            and roster.seats[seat].id not in away
            and not (state.is_spared(seat) and self._audience.has_page_open(roster.seats[seat].player))
            for seat in state.unanswered
        )

    def _answers_awaited_until(self, match: Match, away: frozenset[MemberId]) -> float | None:
        """The asker's time does not run while others think. They get as long as a move may take."""
        if not self.people_to_answer(away):
            return None
        until = self._asked_at(match) + self._time_for_a_move(untimed=self._settings.help_wait)
        return None if self.is_past(until) else until

    def _asked_at(self, match: Match) -> float:
        turn = (self._state.room.match, match.turn)
        if self._request[0] != turn:
            self._request = (turn, self._now)
        return self._request[1]

    def _acting_host(self, away: frozenset[MemberId]) -> MemberId | None:
        roster = self._state.roster
        if roster.host is None or self._state.room.policy.host != "passes_on":
            return None
        if not self.is_past(
            self._audience.last_present(roster.host.player) + self._settings.acting_host_after
        ):
            return None
        return next(
            (
                person.id
                for person in roster.people
                if person.player and person.id not in away and not person.host
            ),
            None,
        )

    def _pause_after_round(self, match: Match) -> Pause | None:
        if not match.round_ended_at or match.latest_move_at > match.round_ended_at:
            return None
        round_end = (self._state.room.match, match.round_ended_at)
        if self._pause[0] != round_end:
            self._pause = (round_end, self._now + self._settings.round_pause)
        if self.is_past(until := self._pause[1]):
            return None
        roster, ready = self._state.roster, self._state.signalled("ready", match.round_ended_at)
        readers = [
            seat for seat, member in roster.seats.items() if self._audience.has_page_open(member.player)
        ]
        if not readers:
            return Pause(until, ()) if self._audience.has_any_page_open() else None
        if unready := tuple(seat for seat in readers if seat not in ready):
            return Pause(until, unready)
        self._pause = (round_end, 0)  # someone who arrives now does not stop the table again
        return None

    def _follow_waits(self, match: Match | None) -> None:
        waits = {}
        if match:
            yet_to_help = len(match.game.invited(match.state))  # so that each assist restarts the wait
            for seat in match.game.awaited(match.state):
                question = (self._state.room.match, match.turn, match.last_moved_at[seat], yet_to_help)
                wait = self._waits.get(seat)
                waits[seat] = wait if wait and wait[0] == question else (question, self._now)
        self._waits = waits
