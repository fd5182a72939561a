"""Writing rooms' changes."""

import json
import time
from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from sqlalchemy import Connection, Table, bindparam, delete, insert, update

from app.store import tables
from app.store.errors import VersionConflict
from app.store.values import Change, Grant, MatchHeading, Member, Note, Room

_HEADING = Room._fields[Room._fields.index("game") : Room._fields.index("members")]
_heading_of = attrgetter(*_HEADING)
_RAISE_VERSION = (
    update(tables.rooms)
    .where(tables.rooms.c.id == bindparam("room"), tables.rooms.c.version == bindparam("expected"))
    .values(version=tables.rooms.c.version + 1)
)
# Made once, since building a statement costs more than running it.
_CHANGE_ROOM = update(tables.rooms).where(tables.rooms.c.id == bindparam("room"))
_CHANGE_MATCH = update(tables.matches).where(tables.matches.c.id == bindparam("match_id"))
_ADD_ENTRIES = insert(tables.entries)
_compact = json.JSONEncoder(separators=(",", ":")).encode


def save(connection: Connection, changes: Sequence[Change], notes_kept: int) -> None:
    """Save changes to different rooms. Raises `VersionConflict` if any room has moved on."""
    now = time.time()
    _raise_versions(connection, [change.before for change in changes if change.before], now)
    for change in changes:
        _save_room(connection, change, now)
        if change.notes:
            _save_notes(connection, change.after.id, change.notes, notes_kept)
    entries = [
        row
        for change in changes
        if change.entries
        for row in entry_rows(change.after.matches[-1].id, change.first_seq, change.entries)
    ]
    if entries:
        connection.execute(_ADD_ENTRIES, entries)


def entry_rows(match_id: str, first_seq: int, entries: Sequence[object]) -> list[dict[str, Any]]:
    return [
        {"match_id": match_id, "seq": seq, "entry": _compact(entry)}
        for seq, entry in enumerate(entries, first_seq)
    ]


def _raise_versions(connection: Connection, rooms: list[Room], now: float) -> None:
    # In the order of their ids, so that two servers cannot each hold a row that the other wants.
    rows = [{"room": room.id, "expected": room.version, "changed_at": now} for room in sorted(rooms)]
    if rows and connection.execute(_RAISE_VERSION, rows).rowcount != len(rows):
        raise VersionConflict


def _save_room(connection: Connection, change: Change, now: float) -> None:
    before, after, rooms = change.before, change.after, tables.rooms
    if change.deletes_room:
        connection.execute(delete(rooms).where(rooms.c.id == after.id))
        return
    if before is None:
        connection.execute(
            insert(rooms), {"id": after.id, "version": 1, "changed_at": now, **_heading(after)}
        )
        before = after._replace(members=(), grants=(), matches=())
    elif _heading_of(after) != _heading_of(before):
        connection.execute(_CHANGE_ROOM, {"room": after.id, **_heading(after)})
    if after.members != before.members:
        _replace_rows(connection, tables.members, after.id, after.members)
    if after.grants != before.grants:
        _replace_rows(connection, tables.grants, after.id, after.grants)
    if after.matches != before.matches:
        is_new = len(after.matches) > len(before.matches)
        _save_match(connection, after.id, after.matches[-1], now if is_new else None)


def _heading(room: Room) -> dict[str, Any]:
    return dict(zip(_HEADING, _heading_of(room), strict=True))


def _add_rows(
    connection: Connection, table: Table, room_id: str, rows: Sequence[Member | Grant | Note]
) -> None:
    if rows:
        connection.execute(insert(table), [{"room_id": room_id, **row._asdict()} for row in rows])


def _replace_rows(connection: Connection, table: Table, room_id: str, rows: Sequence[Member | Grant]) -> None:
    connection.execute(delete(table).where(table.c.room_id == room_id))
    _add_rows(connection, table, room_id, rows)


def _save_match(connection: Connection, room_id: str, match: MatchHeading, started_at: float | None) -> None:
    matches = tables.matches
    if started_at is None:
        row = {name: value for name, value in match._asdict().items() if name != "id"}
        connection.execute(_CHANGE_MATCH, {"match_id": match.id, **row})
    else:
        connection.execute(insert(matches), {"room_id": room_id, "started_at": started_at, **match._asdict()})


def _save_notes(connection: Connection, room_id: str, added: Sequence[Note], kept: int) -> None:
    notes = tables.notes
    _add_rows(connection, notes, room_id, added)
    if (last_dropped := added[-1].number - kept) > 0:
        connection.execute(delete(notes).where(notes.c.room_id == room_id, notes.c.number <= last_dropped))
