"""A match as a row of positions, any of which is as cheap to reach as the first."""

from bisect import bisect_right
from collections.abc import Callable
from operator import attrgetter
from typing import Any, NamedTuple

from app.replay.chart import ChartPoint, chart_of
from app.rooms.names import isolated
from app.store.values import MatchHeading
from engine.entries import Chance, Json, Move, Seat
from engine.events import Logged
from engine.game import Result
from engine.match import Match
from engine.record import Record
from engine.sight import Sight

ENTRIES_A_CHECKPOINT = 32

_seq_of = attrgetter("seq")


class Position(NamedTuple):
    at: int  # from 0, the first deal
    seq: int  # the length of the log then
    since: int  # and one position earlier
    round_ended_at: int
    state: Any
    next_move: Move | None
    result: Result
    ending: str | None

    @property
    def between_rounds(self) -> bool:
        return self.round_ended_at == self.seq and not self.result.finished


class _Mark(NamedTuple):
    seq: int
    round_ended_at: int


class Timeline:
    """A position follows each move and the chance that it calls for. A round's scores get their own."""

    def __init__(
        self, heading: MatchHeading, record: Record, chart_point: Callable[[Match], ChartPoint]
    ) -> None:
        self.heading, self.record, self.game = heading, record, record.game
        self.names = tuple(map(isolated, record.players))
        self._checkpoints: list[Any] = []
        self._marks: list[_Mark] = []
        match = Match(record.game, record.options, len(record.players))
        points: list[ChartPoint] = []

        def mark_position() -> None:
            self._marks.append(_Mark(match.seq, match.round_ended_at))
            points.append(chart_point(match))

        for entry in map(self.game.read_entry, record.log):
            if match.seq % ENTRIES_A_CHECKPOINT == 0:
                self._checkpoints.append(match.state)
            if isinstance(entry, Move) or 0 < match.seq == match.round_ended_at:
                mark_position()
            match.apply(entry)
        mark_position()
        self._cut_short = heading.ending != "played"
        if self._cut_short:
            mark_position()  # the table as it was left, and then how the match ended
        # Only an uploaded record can stop without any ending.
        self.unfinished = not (self._cut_short or match.result.finished)
        self.last = len(self._marks) - 1
        self.chart = chart_of(points)
        self._log, self._events = match.log, match.events

    @property
    def deals(self) -> list[Json]:
        chance = (entry.to_json() for entry in self._log if isinstance(entry, Chance))
        return [entry for entry in chance if entry["move"] == "deal"]

    def position(self, at: int) -> Position:
        seq, round_ended_at = self._marks[at]
        state, following = self._state_at(seq), self._log[seq] if seq < len(self._log) else None
        result, is_over = self.game.result(state), at == self.last and not self.unfinished
        if is_over and self._cut_short:
            result = Result(True, tuple(self.heading.scores), tuple(self.heading.winners))
        return Position(
            at=at,
            seq=seq,
            since=self._marks[at - 1].seq if at else 0,
            round_ended_at=round_ended_at,
            state=state,
            next_move=following if isinstance(following, Move) else None,
            result=result,
            ending=self.heading.ending if is_over else None,
        )

    def events(self, since: int, until: int) -> list[Logged]:
        """All that happened between two lengths of the log, whoever saw it."""
        first, end = (bisect_right(self._events, seq, key=_seq_of) for seq in (since, until))
        return self._events[first:end]

    def sight(self, position: Position, seat: Seat) -> Sight:
        """What a bot in that seat would have been given."""
        game, state = self.game, position.state
        happened = self.events(position.round_ended_at, position.seq)
        seen = [event for _, event in happened if event.visible_to(seat)]
        may_pass = seat not in game.awaited(state)
        return Sight(seat, game.view(state, seat), seen, game.legal_moves(state, seat), may_pass)

    def _state_at(self, seq: int) -> Any:
        number = (seq - 1) // ENTRIES_A_CHECKPOINT
        state = self._checkpoints[number]
        for entry in self._log[number * ENTRIES_A_CHECKPOINT : seq]:
            state, _ = self.game.apply(state, entry)
        return state
