"""The log and the chat, as one list in the order that things happened."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple, TypeAlias

from app.rooms.roster import MAKER
from app.rooms.state import RoomState
from app.store.values import Handover, Member, Note, scope_of_room
from app.web.rendering.slots import NO_SLOTS, Slots
from app.web.room.notes import note_item, report_item
from app.web.table.scene import Presenter
from engine.entries import Seat

# How far back a page that has just opened can read, in log entries and in notes.
ENTRIES_SHOWN = 60
NOTES_SHOWN = 100
_NOTABLE = ' class="notable"'


class LogCursor(NamedTuple):
    """How much of the log a page already has."""

    seq: int = 0
    note: int = 0
    is_over: bool = False  # the match was


class Reader(NamedTuple):
    member: Member | None
    is_host: bool
    in_gallery: bool  # a spectator, at a screen of their own
    slots: Slots


# An event or a note, which sort into the order in which they happened: its match; its `seq`; whether it is a
# note, since those follow the events; its number among the notes, or the events at that `seq`; and its HTML.
_Item: TypeAlias = tuple[int, int, bool, int, str]


def log_since(state: RoomState, presenter: Presenter, reader: Reader, cursor: LogCursor) -> str:
    """As HTML list items."""
    items = _narration(state, presenter, reader.member.seat if reader.member else None, cursor.seq)
    if state.last_note > cursor.note:
        notes = [note for note in state.notes if note.number > cursor.note and _may_read(state, reader, note)]
        items = sorted([*items, *(_item_of(state, reader, note) for note in notes[-NOTES_SHOWN:])])
    return "".join([item[-1] for item in items])


def typed_lines(state: RoomState, member: Member | None) -> list[Note]:
    """Those that the member, or with None a stranger, can read on the room's page."""
    reader = Reader(member, False, member is None or member.seat is None, NO_SLOTS)
    return [note for note in state.notes if note.text and _may_read(state, reader, note)][-NOTES_SHOWN:]


def has_lines_to_reveal(state: RoomState, reader: Reader, cursor: LogCursor) -> bool:
    """Whether the match has just ended, and what spectators said in it was kept from this reader."""
    if cursor.is_over or state.room.status != "finished" or reader.in_gallery:
        return False
    return any(
        note.kind in ("spectator", "report") and note.match == state.room.match for note in state.notes
    )


def _is_kept_from(state: RoomState, reader: Reader, note: Note) -> bool:
    return not reader.in_gallery and state.is_in_this_match(note)


def _may_read(state: RoomState, reader: Reader, note: Note) -> bool:
    if note.kind == "report":
        return reader.is_host
    return note.kind != "spectator" or not _is_kept_from(state, reader, note)


def _narration(state: RoomState, presenter: Presenter, seat: Seat | None, since: int) -> list[_Item]:
    match, match_number, names = state.match, state.room.match, state.roster.names
    if match is None or since >= (until := match.seq):
        return []
    items: list[_Item] = []
    last_told = number = 0
    handovers, named, viewer = state.room.matches[-1].handovers, names, seat
    for seq, event in match.events_between(max(since, until - ENTRIES_SHOWN), until):
        if handovers:
            named, viewer = _as_it_was(names, seat, handovers, seq)
        if not event.visible_to(viewer):
            continue
        if line := presenter.narrate(event, named, viewer, bool(state.notes) and state.was_timed_out(seq)):
            last_told, number = seq, number + 1 if seq == last_told else 0
            # No macro: one for each line of each viewer would cost a thirtieth of a move.
            opening = f'<li id="e{match_number}-{seq}-{number}"{_NOTABLE if line.notable else ""}>'
            items.append((match_number, seq, False, number, f"{opening}{escape(line.text, False)}</li>"))
    return items


def _as_it_was(
    now: Sequence[str], viewer: Seat | None, handovers: Sequence[Handover], seq: int
) -> tuple[tuple[str, ...], Seat | None]:
    """The names, and the viewer's seat. A move stays with whoever held the seat when it was made."""
    names = list(now)
    for handover in reversed(handovers):
        if seq <= handover.seq:
            names[handover.seat] = handover.name
            viewer = None if viewer == handover.seat else viewer
    return tuple(names), viewer


def _item_of(state: RoomState, reader: Reader, note: Note) -> _Item:
    if note.kind == "report":
        html = report_item(note._replace(text="") if _is_kept_from(state, reader, note) else note)
    else:
        is_own = reader.member is not None and note.member == reader.member.id
        may_report = reader.in_gallery and bool(note.text) and not is_own
        tell_host = may_report and not (reader.is_host or note.member == MAKER)
        tell_site = (
            reader.slots("report_line", scope_of_room(state.room.id), note.number) if may_report else ""
        )
        speaker = state.roster.by_id.get(note.member) if note.member and note.kind == "player" else None
        html = note_item(note, is_own, tell_host, tell_site, reader.slots, speaker.seat if speaker else None)
    return note.match, note.seq, True, note.number, html
