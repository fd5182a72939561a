"""The outlook after each entry of a match, from what a spectator has seen."""

import pickle
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from engine.catalog import BOTS, GAMES
from engine.entries import Entry
from engine.take_backs import TakeBack, is_revocable

PLACES = 4


def has_outlook(game_id: str) -> bool:
    return BOTS[game_id].forecaster is not None


def is_telling(game_id: str, options: Any, players: int) -> bool:
    forecaster = BOTS[game_id].forecaster
    return forecaster is not None and forecaster(options).is_telling(players)


class OutlookReader:
    """It can be pickled between two entries, and is small however long the match."""

    def __init__(self, game_id: str, options: Any, players: int) -> None:
        forecaster = BOTS[game_id].forecaster
        assert forecaster is not None
        self._game_id, self._forecaster = game_id, forecaster(options)
        self._state = GAMES[game_id].start(options, players)
        self._before_revocable: list[Any] = []

    def read(self, entry: Entry) -> None:
        game, before = GAMES[self._game_id], self._state
        if isinstance(entry, TakeBack):
            self._state = self._before_revocable.pop()
            return
        self._state, events = game.apply(before, entry)
        self._before_revocable = (
            [*self._before_revocable, before] if is_revocable(game, entry, self._state) else []
        )
        for event in events:
            if event.visible_to(None):
                self._forecaster.follow(event)

    def outlook(self) -> float:
        return round(self._forecaster.outlook(GAMES[self._game_id].view(self._state, None)), PLACES)

    def outlooks(self, entries: Iterable[Entry]) -> Iterator[float]:
        for entry in entries:
            self.read(entry)
            yield self.outlook()


def outlooks_of(game_id: str, options: Any, players: int, log: Sequence[Entry]) -> list[float]:
    return list(OutlookReader(game_id, options, players).outlooks(log))


class Stretch(NamedTuple):
    """The next entries of a match that is still being played."""

    reader: bytes | tuple[str, Any, int]  # as the last stretch left it, or what it is made from
    first_seq: int
    entries: Sequence[Entry]
    skipping: bool  # only the last position is wanted


class Progress(NamedTuple):
    reader: bytes  # pickled, so that whoever only keeps it pays nothing to unpack it
    outlooks: dict[int, float]  # by the length of the log


def read_stretches(stretches: Sequence[Stretch]) -> list[Progress]:
    return [_read_stretch(*stretch) for stretch in stretches]


def _read_stretch(
    kept: bytes | tuple[str, Any, int], first_seq: int, entries: Sequence[Entry], skipping: bool
) -> Progress:
    reader: OutlookReader = pickle.loads(kept) if isinstance(kept, bytes) else OutlookReader(*kept)
    outlooks = {}
    for seq, entry in enumerate(entries, first_seq + 1):
        reader.read(entry)
        if not skipping or seq == first_seq + len(entries):
            outlooks[seq] = reader.outlook()
    return Progress(pickle.dumps(reader), outlooks)
