"""Writing rooms' changes."""

from collections import defaultdict
from collections.abc import Sequence
from operator import attrgetter
from typing import Any, TypeAlias

from sqlalchemy import Connection, Executable, bindparam, delete, insert, update
from sqlalchemy.exc import IntegrityError

from app import clock
from app.store import daily, results, tables
from app.store.errors import RoomExists, VersionConflict
from app.store.rows import GRANTS, MATCHES, MEMBERS, NOTES, ROOMS, RowFormat, ValueT
from app.store.values import Change, Note, Room
from engine.plain import compact_json

_RAISE_VERSION = (
    update(tables.rooms)
    .where(tables.rooms.c.id == bindparam("room"), tables.rooms.c.version == bindparam("expected"))
    .values(version=tables.rooms.c.version + 1)
)
# Made once, since building a statement costs more than running it.
_CHANGE_ROOM = update(tables.rooms).where(tables.rooms.c.id == bindparam("room"))
_CHANGE_MATCH = update(tables.matches).where(tables.matches.c.id == bindparam("match_id"))
_MARK_GRANTS = update(tables.grants).where(tables.grants.c.room_id == bindparam("room"))
_ADD_ENTRIES = insert(tables.entries)

# Rows that nothing else in the transaction reads, so each statement can run once at its end, for all rooms.
_Later: TypeAlias = defaultdict[Executable, list[dict[str, Any]]]


def save(connection: Connection, changes: Sequence[Change], notes_kept: int) -> None:
    """Save changes to different rooms. Raises `VersionConflict` if any room has moved on."""
    now = clock.latest_date()
    _raise_versions(connection, [change.before for change in changes if change.before], now)
    later: _Later = defaultdict(list)
    for change in changes:
        _save_room(connection, change, now, later)
        if change.notes:
            _save_notes(connection, change.after.id, change.notes, notes_kept)
        if change.entries:
            later[_ADD_ENTRIES] += entry_rows(change.after.matches[-1].id, change.first_seq, change.entries)
    for statement, rows in later.items():
        if rows:
            connection.execute(statement, rows)


def entry_rows(match_id: str, first_seq: int, entries: Sequence[object]) -> list[dict[str, Any]]:
    return [
        {"match_id": match_id, "seq": seq, "entry": compact_json(entry)}
        for seq, entry in enumerate(entries, first_seq)
    ]


def _raise_versions(connection: Connection, rooms: list[Room], now: float) -> None:
    # In the order of their ids, so that two servers cannot each hold a row that the other wants.
    rooms.sort(key=attrgetter("id"))
    rows = [{"room": room.id, "expected": room.version, "changed_at": now} for room in rooms]
    if rows and connection.execute(_RAISE_VERSION, rows).rowcount != len(rows):
        raise VersionConflict


def _save_room(connection: Connection, change: Change, now: float, later: _Later) -> None:
    before, after, rooms = change.before, change.after, tables.rooms
    if change.deletes_room:
        connection.execute(delete(rooms).where(rooms.c.id == after.id))
        return
    if before is None:
        try:
            connection.execute(insert(rooms), {**ROOMS.to_row(after), "version": 1, "changed_at": now})
        except IntegrityError:
            raise RoomExists from None
        before = after._replace(members=(), grants=(), matches=())
    elif after.without_version() == before.without_version():
        return  # most moves
    else:
        later[_CHANGE_ROOM].append({"room": after.id, **_without_id(ROOMS.to_row(after))})
    if after.members != before.members:
        _replace_rows(connection, MEMBERS, after.id, "id", before.members, after.members)
    if after.grants != before.grants:
        _replace_rows(connection, GRANTS, after.id, "secret_hash", before.grants, after.grants)
    if after.matches != before.matches:
        _save_match(connection, after, len(after.matches) > len(before.matches), now, later)
    is_over = after.status == "finished"
    if is_over != (before.status == "finished") or (is_over and after.grants != before.grants):
        later[_MARK_GRANTS].append({"room": after.id, "in_play": not is_over})


def _save_match(connection: Connection, room: Room, is_new: bool, now: float, later: _Later) -> None:
    match = room.matches[-1]
    row = MATCHES.to_row(match)
    if is_new:
        connection.execute(insert(tables.matches), {"room_id": room.id, "started_at": now, **row})
        if room.purpose == "daily":
            daily.begin_try(connection, room)
    else:
        later[_CHANGE_MATCH].append({"match_id": match.id, **_without_id(row)})
    # This is true once for each match, so all that follows from its end is saved with its last move.
    if match.ending:
        later[results.ENTER] += results.rows_of(room, now)
        if room.purpose == "daily":
            daily.end_try(connection, room)


def _without_id(row: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in row.items() if name != "id"}


def _add_rows(
    connection: Connection, rows: RowFormat[ValueT], room_id: str, values: Sequence[ValueT]
) -> None:
    if values:
        connection.execute(insert(rows.table), [{"room_id": room_id, **rows.to_row(each)} for each in values])


def _replace_rows(
    connection: Connection,
    rows: RowFormat[ValueT],
    room_id: str,
    key: str,
    before: Sequence[ValueT],
    after: Sequence[ValueT],
) -> None:
    """Only those that differ are written."""
    kept, table = set(before) & set(after), rows.table
    if outdated := [getattr(each, key) for each in before if each not in kept]:
        connection.execute(delete(table).where(table.c.room_id == room_id, table.c[key].in_(outdated)))
    _add_rows(connection, rows, room_id, [each for each in after if each not in kept])


def _save_notes(connection: Connection, room_id: str, added: Sequence[Note], kept: int) -> None:
    notes = tables.notes
    _add_rows(connection, NOTES, room_id, added)
    if (last_dropped := added[-1].number - kept) > 0:
        connection.execute(delete(notes).where(notes.c.room_id == room_id, notes.c.number <= last_dropped))
