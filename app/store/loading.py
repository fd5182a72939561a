"""Reading rooms and matches."""

import json
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, Select, Table, select

from app.store.tables import entries, grants, matches, members, notes, rooms
from app.store.values import Grant, Known, MatchHeading, Member, Note, Room, Signal, Stored
from engine.entries import Json

ValueT = TypeVar("ValueT")


def _columns(table: Table, names: Sequence[str]) -> Select[Any]:
    return select(*(table.c[name] for name in names))


def _rows(
    connection: Connection, query: Select[Any], make: Callable[..., ValueT], *where: ColumnElement[bool]
) -> tuple[ValueT, ...]:
    return tuple(make(*row) for row in connection.execute(query.where(*where)))


_ROOM = _columns(rooms, Room._fields[: Room._fields.index("members")])
_MEMBERS = _columns(members, Member._fields).order_by(members.c.id)
_GRANTS = _columns(grants, Grant._fields)
MATCHES = _columns(matches, MatchHeading._fields)
_NOTES = _columns(notes, Note._fields).order_by(notes.c.number)


def heading_of(*columns: Any) -> MatchHeading:
    return MatchHeading._make(tuple(value) if isinstance(value, list) else value for value in columns)


def load_room(connection: Connection, room_id: str, known: Known) -> Stored | Known | None:
    """What the reader lacks of a room: `known` itself if nothing, and None if there is no such room."""
    found = _rows(connection, _ROOM, Room, rooms.c.id == room_id)
    if not found:
        return None
    if found[0].version == known.version:
        return known
    room = found[0]._replace(
        signals=tuple(Signal(*signal) for signal in found[0].signals),
        members=_rows(connection, _MEMBERS, Member, members.c.room_id == room_id),
        grants=_rows(connection, _GRANTS, Grant, grants.c.room_id == room_id),
        matches=_rows(
            connection, MATCHES.order_by(matches.c.number), heading_of, matches.c.room_id == room_id
        ),
    )
    log: list[Json] = []
    if room.status != "lobby":
        match_id = room.matches[-1].id
        log = load_log(connection, match_id, known.seq if match_id == known.match_id else 0)
    return Stored(
        room, log, _rows(connection, _NOTES, Note, notes.c.room_id == room_id, notes.c.number > known.note)
    )


def load_log(connection: Connection, match_id: str, first_seq: int = 0) -> list[Json]:
    query = select(entries.c.entry).where(entries.c.match_id == match_id, entries.c.seq >= first_seq)
    return [json.loads(entry) for entry in connection.scalars(query.order_by(entries.c.seq))]


def is_granted_anywhere(connection: Connection, secret_hash: str) -> bool:
    return (
        connection.scalar(select(grants.c.member).where(grants.c.secret_hash == secret_hash).limit(1))
        is not None
    )


def rooms_granted(connection: Connection, secret_hash: str, most: int) -> list[str]:
    """The ids of the rooms that know this token, the latest to change first."""
    query = select(rooms.c.id).join(grants).where(grants.c.secret_hash == secret_hash)
    return list(connection.scalars(query.order_by(rooms.c.changed_at.desc()).limit(most)))


def listed_matches(connection: Connection, most: int) -> list[tuple[str, MatchHeading]]:
    """The matches in play whose hosts list them, each with its room's id, the latest to change first."""
    query = (
        MATCHES.add_columns(rooms.c.id)
        .join_from(matches, rooms)
        .where(rooms.c.listed == True, rooms.c.status == "playing", matches.c.number == rooms.c.match)  # noqa: E712
        .order_by(rooms.c.changed_at.desc())
        .limit(most)
    )
    return [(row[-1], heading_of(*row[:-1])) for row in connection.execute(query)]
