"""The log and the chat, as one list in the order that things happened."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from markupsafe import Markup

from app.rooms.situation import Situation
from app.store.values import Note
from app.web.presenters import PRESENTERS
from app.web.templating import macro
from engine.entries import Seat

# How far back a page that has just opened can read, in log entries and in notes.
ENTRIES_SHOWN = 60
NOTES_SHOWN = 100


class Bookmark(NamedTuple):
    seq: int = 0
    note: int = 0


class JournalLine(NamedTuple):
    order: tuple[int, int, int, int]
    id: str
    kind: str
    name: str
    text: str


def journal_since(situation: Situation, seat: Seat | None, bookmark: Bookmark) -> Markup:
    lines = list(_narration(situation, seat, bookmark.seq))
    if situation.last_note > bookmark.note:
        notes = [note for note in situation.notes if note.number > bookmark.note]
        lines = sorted([*lines, *_talk(notes[-NOTES_SHOWN:])])
    return Markup(macro("room/talk.html", "lines")(lines)) if lines else Markup()


def _narration(situation: Situation, seat: Seat | None, since: int) -> Iterator[JournalLine]:
    match, number = situation.match, situation.room.match
    if match is None:
        return
    narrate, names = PRESENTERS[match.game.id].narrate, situation.roster.names
    events = match.events_for(seat, max(since, match.seq - ENTRIES_SHOWN))
    for seq, group in groupby(events, attrgetter("seq")):
        for index, logged in enumerate(group):
            if line := narrate(logged.event, names, seat):
                kind = "notable" if line.notable else ""
                yield JournalLine((number, seq, 0, index), f"e{number}-{seq}-{index}", kind, "", line.text)


def _talk(notes: Sequence[Note]) -> Iterator[JournalLine]:
    for note in notes:
        yield JournalLine(
            (note.match, note.seq, 1, note.number), f"n{note.number}", note.kind, note.name, note.text
        )
