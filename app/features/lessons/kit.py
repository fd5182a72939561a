"""Lessons as data, among the `extras` of a game's kit."""

import json
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from app.web.table.controls import Only
from engine.catalog import GAMES
from engine.entries import Entry, Move
from engine.refusals import Phrase
from engine.talk import Remark

LEARNER = 0  # the seat
BASICS = "basics"  # the course that every game has


class Step(NamedTuple):
    """A move, and what the guide says before it. Another seat's waits for Next, unless nothing is said."""

    move: Move | Remark
    say: Phrase | None = None  # it may have `<b>`; without it, the last sentence stays
    why: Phrase | None = None  # the answer to any other move


class Opening(NamedTuple):
    options: Mapping[str, Any]
    players: int
    log: tuple[Entry, ...]


@cache
def _read_opening(path: Path) -> Opening:
    record = json.loads(path.read_bytes())
    log = tuple(map(GAMES[record["game"]].read_entry, record["log"]))
    return Opening(record["options"], len(record["players"]), log)


class Lesson(NamedTuple):
    title: Phrase
    record: Path  # of the match up to the first step
    steps: tuple[Step, ...]
    closing: Phrase
    hints: str = ""  # the topics of the table's hints that it makes needless
    aids: bool = False
    talk: bool = False

    @property
    def opening(self) -> Opening:
        return _read_opening(self.record)


class Course(NamedTuple):
    lessons: tuple[Lesson, ...]
    is_needed: Callable[[Any], bool] = lambda options: False  # by a room with these, whose lobby offers it


class Courses(NamedTuple):
    by_name: Mapping[str, Course]
    taps: Callable[[Move | Remark, str], Only]  # how the learner makes a move, given the answer to other taps
