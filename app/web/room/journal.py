"""The log and the chat, as one list in the order that things happened."""

from html import escape
from typing import NamedTuple, TypeAlias

from app.rooms.situation import Situation
from app.store.values import Member, Note
from app.web.presenters import PRESENTERS
from app.web.templating import macro
from engine.entries import Seat

# How far back a page that has just opened can read, in log entries and in notes.
ENTRIES_SHOWN = 60
NOTES_SHOWN = 100


class Bookmark(NamedTuple):
    seq: int = 0
    note: int = 0


# Where a line belongs (the match, the seq, notes after events, then the line's own number), and its HTML.
Line: TypeAlias = tuple[int, int, bool, int, str]


def journal_since(situation: Situation, viewer: Member | None, bookmark: Bookmark) -> str:
    """As HTML list items."""
    lines = _narration(situation, viewer.seat if viewer else None, bookmark.seq)
    if situation.last_note > bookmark.note:
        notes = [note for note in situation.notes if note.number > bookmark.note]
        lines = sorted([*lines, *(_said(note, viewer) for note in notes[-NOTES_SHOWN:])])
    return "".join([line[-1] for line in lines])


def _narration(situation: Situation, seat: Seat | None, since: int) -> list[Line]:
    match, number = situation.match, situation.room.match
    if match is None:
        return []
    narrate, names = PRESENTERS[match.game.id].narrate, situation.roster.names
    lines: list[Line] = []
    for seq, event in match.events_for(seat, max(since, match.seq - ENTRIES_SHOWN)):
        if told := narrate(event, names, seat):
            index = lines[-1][3] + 1 if lines and lines[-1][1] == seq else 0
            # Written out here, since every viewer gets new lines with every move and a macro costs far more.
            style = ' class="notable"' if told.notable else ""
            html = f'<li id="e{number}-{seq}-{index}"{style}>{escape(told.text, quote=False)}</li>'
            lines.append((number, seq, False, index, html))
    return lines


def _said(note: Note, viewer: Member | None) -> Line:
    is_own = viewer is not None and note.member == viewer.id
    return note.match, note.seq, True, note.number, macro("room/talk.html", "said")(note, is_own)
