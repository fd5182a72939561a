"""Writing rooms' changes."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import Connection, Executable, bindparam, delete, insert, update
from sqlalchemy.exc import IntegrityError

from app import clock
from app.store import results, tables
from app.store.errors import RoomExists, VersionConflict
from app.store.player_tables import ENROL, loans
from app.store.rows import MATCHES, MEMBERS, NOTES, ROOMS, RowFormat, ValueT
from app.store.values import Change, Member, Note, Room, scope_of_room
from engine.plain import compact_json

_RAISE_VERSION = (
    update(tables.rooms)
    .where(tables.rooms.c.id == bindparam("room"), tables.rooms.c.version == bindparam("expected"))
    .values(version=tables.rooms.c.version + 1)
)
# Made once, since building a statement costs more than running it.
_CHANGE_ROOM = update(tables.rooms).where(tables.rooms.c.id == bindparam("room"))
_CHANGE_MATCH = update(tables.matches).where(tables.matches.c.id == bindparam("match_id"))
_MARK_MEMBERS = update(tables.members).where(tables.members.c.room_id == bindparam("room"))
_ADD_ENTRIES = insert(tables.entries)

# Rows that nothing else in the transaction reads, so each statement can run once at its end, for all rooms.
_Later: TypeAlias = defaultdict[Executable, list[dict[str, Any]]]


# Called with a room whose latest match has just ended, in the transaction that saves its last move.
MatchEnded: TypeAlias = Callable[[Connection, Room], None]
# Called in the transaction that makes a room, or changes more of it than its moves and notes.
RoomChanged: TypeAlias = Callable[[Connection, Change], None]


class Listeners(NamedTuple):
    match_ended: Sequence[MatchEnded] = ()
    room_changed: Sequence[RoomChanged] = ()


NO_LISTENERS = Listeners()


def save(
    connection: Connection, changes: Sequence[Change], notes_kept: int, listeners: Listeners = NO_LISTENERS
) -> None:
    """Save changes to different rooms. Raises `VersionConflict` if any room has moved on."""
    now = clock.latest_date()
    _raise_versions(connection, [change.before for change in changes if change.before], now)
    later: _Later = defaultdict(list)
    for change in changes:
        if _save_room(connection, change, now, later):
            for on_change in listeners.room_changed:
                on_change(connection, change)
        if _ends_match(change):
            later[results.ENTER] += results.rows_of(change.after, now)
            for on_end in listeners.match_ended:
                on_end(connection, change.after)
        if change.redacted:
            _replace_notes(connection, change.after.id, change.redacted)
        if change.notes:
            _save_notes(connection, change.after.id, change.notes, notes_kept)
        if change.entries:
            later[_ADD_ENTRIES] += entry_rows(change.after.matches[-1].id, change.first_seq, change.entries)
    for statement, rows in later.items():
        if rows:
            connection.execute(statement, rows)


def _ends_match(change: Change) -> bool:
    """This is true once for each match."""
    was_over = change.before is not None and change.before.status == "finished"
    return change.after.status == "finished" and not was_over


def delete_room(connection: Connection, room_id: str) -> None:
    """Its finished matches stay, for as long as anyone who played them is remembered."""
    rooms, matches = tables.rooms, tables.matches
    connection.execute(delete(matches).where(matches.c.room_id == room_id, ~results.IS_CLAIMED))
    connection.execute(delete(loans).where(loans.c.scope == scope_of_room(room_id)))
    connection.execute(delete(rooms).where(rooms.c.id == room_id))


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


def _save_room(connection: Connection, change: Change, now: float, later: _Later) -> bool:
    """Returns whether the room itself was written."""
    before, after, rooms = change.before, change.after, tables.rooms
    if change.deletes_room:
        delete_room(connection, after.id)
        return False
    if before is None:
        try:
            connection.execute(insert(rooms), {**ROOMS.to_row(after), "version": 1, "changed_at": now})
        except IntegrityError:
            raise RoomExists from None
        before = after._replace(members=(), matches=())
    elif after.without_version() == before.without_version():
        return False  # most moves
    else:
        later[_CHANGE_ROOM].append({"room": after.id, **_without_id(ROOMS.to_row(after))})
    has_new_rows = after.members != before.members
    if has_new_rows:
        _save_members(connection, after.id, before.members, after.members, later)
    if after.matches != before.matches:
        _save_matches(connection, before, after, now, later)
    is_over = after.status == "finished"
    if is_over != (before.status == "finished") or (is_over and has_new_rows):
        later[_MARK_MEMBERS].append({"room": after.id, "in_play": not is_over})
    return True


def _save_members(
    connection: Connection, room_id: str, before: Sequence[Member], after: Sequence[Member], later: _Later
) -> None:
    """Only those that differ are written."""
    kept, members = set(before) & set(after), tables.members
    if outdated := [each.id for each in before if each not in kept]:
        connection.execute(delete(members).where(members.c.room_id == room_id, members.c.id.in_(outdated)))
    _add_rows(connection, MEMBERS, room_id, [each for each in after if each not in kept])
    known = {each.player for each in before}
    later[ENROL] += [{"id": each.player} for each in after if each.player and each.player not in known]


def _save_matches(connection: Connection, before: Room, after: Room, now: float, later: _Later) -> None:
    """Only the latest is ever added or changed, but for a redaction. Earlier ones can be dropped."""
    matches, earlier = tables.matches, {each.id: each for each in before.matches}
    if dropped := earlier.keys() - {each.id for each in after.matches}:
        connection.execute(delete(matches).where(matches.c.id.in_(dropped)))
    for match in after.matches[-1:] if after.redactions == before.redactions else after.matches:
        if match.id not in earlier:
            connection.execute(
                insert(matches), {"room_id": after.id, "started_at": now, **MATCHES.to_row(match)}
            )
        elif match != earlier[match.id]:
            later[_CHANGE_MATCH].append({"match_id": match.id, **_without_id(MATCHES.to_row(match))})


def _without_id(row: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in row.items() if name != "id"}


def _add_rows(
    connection: Connection, rows: RowFormat[ValueT], room_id: str, values: Sequence[ValueT]
) -> None:
    if values:
        connection.execute(insert(rows.table), [{"room_id": room_id, **rows.to_row(each)} for each in values])


def _save_notes(connection: Connection, room_id: str, added: Sequence[Note], kept: int) -> None:
    notes = tables.notes
    _add_rows(connection, NOTES, room_id, added)
    if (last_dropped := added[-1].number - kept) > 0:
        connection.execute(delete(notes).where(notes.c.room_id == room_id, notes.c.number <= last_dropped))


def _replace_notes(connection: Connection, room_id: str, redacted: Sequence[Note]) -> None:
    notes, numbers = tables.notes, [each.number for each in redacted]
    connection.execute(delete(notes).where(notes.c.room_id == room_id, notes.c.number.in_(numbers)))
    _add_rows(connection, NOTES, room_id, redacted)
