"""The one reader of record files, for the command line and for uploads."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from app.records.encoding import decode
from app.records.spelling import respelled
from app.records.text import BrokenJson, Passage, passages
from engine.match import Match
from engine.record import IllegalEntry, Record, read_record
from engine.refusals import Malformed


class Replayed(NamedTuple):
    """A record whose every entry is legal. Its match may be unfinished."""

    place: str
    record: Record
    match: Match


class Illegal(NamedTuple):
    entry: int  # the index in the log of the first illegal one
    message: str


class NoRecord(NamedTuple):
    code: str
    message: str


Verdict: TypeAlias = Replayed | Illegal | NoRecord


def read_records(data: bytes, name: str) -> Iterator[Verdict]:
    """A verdict on each record of a file, and at least one. Messages start with the name and the place."""
    return read_text(decode(data).text, name)


def read_text(text: str, name: str) -> Iterator[Verdict]:
    empty = True
    for passage in passages(text):
        empty = False
        yield _judge(passage, name)
    if empty:
        yield NoRecord("not_a_record", f"{name}: It is empty.")


def _judge(passage: Passage, name: str) -> Verdict:
    place = f"{name}, line {passage.line}"
    try:
        record = read_record(respelled(passage.parse()))
        return Replayed(place, record, record.replay())
    except IllegalEntry as illegal:
        return Illegal(illegal.index, f"{place}, log entry {illegal.index}: {illegal.message}")
    except BrokenJson as broken:
        column = f", column {broken.column}" if broken.column else ""
        return NoRecord(broken.code, f"{name}, line {broken.line}{column}: {broken.message}")
    except Malformed as malformed:
        return NoRecord(malformed.code, f"{place}: {malformed.message}")
