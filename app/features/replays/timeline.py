"""A match as a row of positions, any of which is as cheap to reach as the first."""

import pickle
import zlib
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from app.features.replays.chart import Chart, ChartPoint, chart_of
from app.rooms.names import isolated
from app.store.values import MatchHeading
from engine.catalog import GAMES
from engine.entries import Json, Move, Seat
from engine.events import Logged
from engine.game import AnyGame, Result
from engine.match import Match
from engine.sight import Sight

ENTRIES_A_SECTION = 32
_BYTES_BESIDE_SECTIONS = 30_000  # at most: the chart, the deals and the heading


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


class Timeline:
    """A position follows each move and the chance that it calls for. A round's scores get their own.

    The log is kept in compressed sections, each with the state before it, so that many matches fit in memory.
    """

    chart: Chart
    unfinished: bool  # only an uploaded record can stop without any ending

    def __init__(self, heading: MatchHeading) -> None:
        self.heading, self.options = heading, GAMES[heading.game].options.read(heading.options)
        self.names = tuple(map(isolated, heading.players))
        self.deals: list[Json] = []
        self._sections: list[bytes] = []
        self._seqs = array("I")  # by position
        self._round_ends = [0]
        self._cut_short = heading.ending != "played"

    def filling(self, log: Sequence[Json], chart_point: Callable[[Match], ChartPoint]) -> Iterator[None]:
        """Replay the log, a step for each entry. The timeline can be used once this has ended."""
        match = Match(self.game, self.options, len(self.names))
        points: list[ChartPoint] = []

        def mark_position() -> None:
            self._seqs.append(match.seq)
            points.append(chart_point(match))

        for seq, written in enumerate(log):
            if seq % ENTRIES_A_SECTION == 0:
                section = (match.state, log[seq : seq + ENTRIES_A_SECTION])
                self._sections.append(zlib.compress(pickle.dumps(section)))
            entry = self.game.read_entry(written)
            if isinstance(entry, Move) or 0 < seq == match.round_ended_at:
                mark_position()
            match.apply(entry)
            if match.round_ended_at == match.seq:
                self._round_ends.append(match.seq)
            if written["move"] == "deal":
                self.deals.append(written)
            yield
        mark_position()
        if self._cut_short:
            mark_position()  # the table as it was left, and then how the match ended
        self.unfinished = not (self._cut_short or match.result.finished)
        self.chart = chart_of(points)

    @property
    def game(self) -> AnyGame:
        return GAMES[self.heading.game]

    @property
    def last(self) -> int:
        return len(self._seqs) - 1

    @property
    def entries(self) -> int:
        return self._seqs[-1]

    @property
    def size(self) -> int:
        """In bytes."""
        return sum(map(len, self._sections)) + len(self._seqs) * self._seqs.itemsize + _BYTES_BESIDE_SECTIONS

    def log(self, first: int = 0) -> Iterator[Json]:
        number, skipped = divmod(first, ENTRIES_A_SECTION)
        for section in self._sections[number:]:
            yield from _unpacked(section)[1][skipped:]
            skipped = 0

    def position(self, at: int) -> Position:
        seq = self._seqs[at]
        [(_, state, _)] = self._steps(seq - 1, seq)
        following = next(map(self.game.read_entry, self.log(seq)), None)
        result, is_over = self.game.result(state), at == self.last and not self.unfinished
        if is_over and self._cut_short:
            result = Result(True, tuple(self.heading.scores), tuple(self.heading.winners))
        return Position(
            at=at,
            seq=seq,
            since=self._seqs[at - 1] if at else 0,
            round_ended_at=self._round_ends[bisect_right(self._round_ends, seq) - 1],
            state=state,
            next_move=following if isinstance(following, Move) else None,
            result=result,
            ending=self.heading.ending if is_over else None,
        )

    def position_before(self, index: int) -> Position:
        """The one in which the move at that index of the log was made."""
        return self.position(bisect_left(self._seqs, index))

    def events(self, since: int, until: int) -> list[Logged]:
        """All that happened between two lengths of the log, whoever saw it."""
        return [
            Logged(seq, event) for seq, _, events in self._steps(max(0, since), until) for event in events
        ]

    def sight(self, position: Position, seat: Seat) -> Sight:
        """What a bot in that seat would have been given. It replays the whole round."""
        game, state = self.game, position.state
        happened = self.events(position.round_ended_at, position.seq)
        seen = [event for _, event in happened if event.visible_to(seat)]
        may_pass = seat not in game.awaited(state)
        return Sight(seat, game.view(state, seat), seen, game.legal_moves(state, seat), may_pass)

    def _steps(self, since: int, until: int) -> Iterator[tuple[int, Any, Sequence[Any]]]:
        """The seq, state and events after each entry between two lengths of the log."""
        if since >= until:
            return
        game, number = self.game, since // ENTRIES_A_SECTION
        state, first = _unpacked(self._sections[number])[0], number * ENTRIES_A_SECTION
        for seq, written in zip(range(first + 1, until + 1), self.log(first), strict=False):
            state, events = game.apply(state, game.read_entry(written))
            if seq > since:
                yield seq, state, events


def _unpacked(section: bytes) -> tuple[Any, list[Json]]:
    state, entries = pickle.loads(zlib.decompress(section))  # made by this process, and never stored
    return state, entries
