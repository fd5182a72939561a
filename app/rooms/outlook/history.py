"""The outlook through one live match, as far as it has been worked out."""

import asyncio
from array import array
from bisect import bisect_right
from typing import NamedTuple

from engine.match import Match
from engine.outlook import Progress, Stretch, is_telling

MOST_POINTS = 60


class Outlook(NamedTuple):
    """The outlook at one position, as a page shows it."""

    seq: int
    value: float
    change: float  # through the latest move
    curve: str  # as the points of an SVG line: the length of the log, and the outlook
    last_seq: int


class OutlookHistory:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.is_telling = is_telling(match.game.id, match.options, match.players)
        self.seq = 0  # how much of the log has been read
        self.askers: list[asyncio.Future[None]] = []
        self._reader: bytes | None = None
        self._seqs, self._outlooks = array("I"), array("d")
        self._curve = ""
        self.latest: Outlook | None = None

    @property
    def entries_behind(self) -> int:
        return self.match.seq - self.seq

    def next_stretch(self, most: int, skipping: bool) -> Stretch:
        match, entries = self.match, self.match.log[self.seq : self.seq + most]
        return Stretch(
            self._reader or (match.game.id, match.options, match.players), self.seq, entries, skipping
        )

    def extend(self, progress: Progress) -> None:
        self._reader = progress.reader
        self._seqs.extend(progress.outlooks.keys())
        self._outlooks.extend(progress.outlooks.values())
        self.seq, last = self._seqs[-1], len(self._seqs) - 1
        sampled = sorted({last * step // MOST_POINTS for step in range(MOST_POINTS + 1)})
        self._curve = " ".join([f"{self._seqs[each]},{self._outlooks[each]:.3g}" for each in sampled])
        self.latest = self.at(self.seq, self.match.latest_move_at)

    def at(self, seq: int, moved_at: int) -> Outlook | None:
        """The latest that is known at that length of the log. The last move brought it to `moved_at`."""
        place = bisect_right(self._seqs, seq) - 1
        if place < 0:
            return None
        outlook, before = self._outlooks[place], bisect_right(self._seqs, moved_at - 1) - 1
        was_read = self._seqs[place] == seq and before >= 0 and self._seqs[before] == moved_at - 1
        change = outlook - self._outlooks[before] if was_read else 0
        return Outlook(self._seqs[place], outlook, change, self._curve, self.seq)
