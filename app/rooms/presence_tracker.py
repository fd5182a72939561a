"""Working out a room's `Presence` from the time and from who is there."""

import math

from app.rooms.audience import Audience
from app.rooms.presence import Holdup, Presence
from app.rooms.roster import is_played_by_bot
from app.rooms.state import RoomState
from app.settings import Settings
from app.store.values import Member, MemberId
from engine.entries import Seat
from engine.match import Match


class PresenceTracker:
    """It starts afresh when a room is opened, so time that the server was down is charged to nobody."""

    def __init__(self, room_state: RoomState, audience: Audience, settings: Settings) -> None:
        self._state, self._audience, self._settings = room_state, audience, settings
        self._now = 0.0
        self._waits: dict[Seat, tuple[object, float]] = {}  # what each awaited seat is asked, and since when
        self._pause: tuple[object, float] = (None, 0.0)  # after which round, and until when
        self._request: tuple[object, float] = (None, 0.0)  # in which turn help was asked, and when
        self.next_change_at = math.inf  # when something that was asked about will change by itself
        self.running = False  # whether bots and timers go on

    def is_past(self, moment: float) -> bool:
        """Whether the moment is past. If not, the room is reviewed again then."""
        if moment > self._now:
            self.next_change_at = min(self.next_change_at, moment)
        return moment <= self._now

    def update(self, now: float) -> Presence:
        self._now, self.next_change_at = now, math.inf
        roster, match, settings = self._state.roster, self._state.playing, self._settings
        left_at = {member.id: self._last_present(member) for member in roster.people}
        away = frozenset([each for each, at in left_at.items() if self.is_past(at + settings.away_after)])
        watchers, acting_host = self._audience.watchers(roster.seated_tokens), self._acting_host(away)
        between_rounds = match is not None and self._is_between_rounds(match)
        self.running = match is not None and not between_rounds and self._audience.anyone_present(now)
        self._follow_waits(match if self.running else None)
        if match is None:
            return Presence(watchers=watchers, away=away, acting_host=acting_host)

        replaceable, holdups, deadlines = set(), [], []
        for seat, member in roster.seats.items():
            if is_played_by_bot(member):
                continue
            if self.is_past(left_at[member.id] + settings.stand_in_after):
                replaceable.add(seat)
            if seat not in self._waits:
                continue
            since = self._waits[seat][1]
            if self.is_past(since + settings.idle_stand_in_after):
                replaceable.add(seat)
            if member.id in away:
                holdups.append(Holdup(seat, int(left_at[member.id]), away=True))
            elif self.is_past(since + settings.slow_after):
                holdups.append(Holdup(seat, int(since), away=False))
            if seconds := self._state.room.move_seconds:
                deadlines.append((seat, since + seconds * settings.timer_scale))
        return Presence(
            watchers=watchers,
            away=away,
            replaceable=frozenset(replaceable),
            acting_host=acting_host,
            between_rounds=between_rounds,
            holdups=tuple(holdups),
            deadlines=tuple(deadlines),
        )

    def has_waited_for_help(self, match: Match) -> bool:
        turn = (self._state.room.match, match.turn)
        if self._request[0] != turn:
            self._request = (turn, self._now)
        return self.is_past(self._request[1] + self._settings.help_wait)

    def _last_present(self, member: Member) -> float:
        return self._audience.last_present(self._state.roster.tokens[member.id])

    def _acting_host(self, away: frozenset[MemberId]) -> MemberId | None:
        roster = self._state.roster
        maker = roster.members[0]
        if self._state.room.keeps_host:
            return None
        if not self.is_past(self._last_present(maker) + self._settings.acting_host_after):
            return None
        return next(
            (person.id for person in roster.people if person.id not in away and not person.host), None
        )

    def _is_between_rounds(self, match: Match) -> bool:
        if not match.round_ended_at:
            return False
        round_end = (self._state.room.match, match.round_ended_at)
        if self._pause[0] != round_end:
            just_ended = match.latest_move_at <= match.round_ended_at
            self._pause = (round_end, self._now + self._settings.round_pause if just_ended else 0)
        if self.is_past(self._pause[1]):
            return False
        roster, ready = self._state.roster, self._state.signalled("ready", match.round_ended_at)
        readers = [
            person for person in roster.people if self._audience.has_page_open(roster.tokens[person.id])
        ]
        if not readers:
            return self._audience.has_page_open()
        if all(person.seat in ready for person in readers):
            self._pause = (round_end, 0)  # someone who arrives now does not stop the table again
            return False
        return True

    def _follow_waits(self, match: Match | None) -> None:
        waits = {}
        if match:
            for seat in match.game.awaited(match.state):
                question = (self._state.room.match, match.turn, match.last_moved_at[seat])
                wait = self._waits.get(seat)
                waits[seat] = wait if wait and wait[0] == question else (question, self._now)
        self._waits = waits
