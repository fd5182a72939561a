"""Reading rooms and matches."""

import json

from sqlalchemy import Connection, select

from app.store.rows import GRANTS, MATCHES, MEMBERS, NOTES, ROOMS
from app.store.tables import entries, grants, matches, members, notes, rooms
from app.store.values import MatchHeading, RoomCursor, RoomDelta
from engine.entries import Json
from engine.take_backs import without_take_backs


def load_room(connection: Connection, room_id: str, cursor: RoomCursor) -> RoomDelta | RoomCursor | None:
    """What the reader lacks of a room: `cursor` itself if nothing, and None if there is no such room."""
    found = ROOMS.load(connection, rooms.c.id == room_id)
    if not found:
        return None
    if found[0].version == cursor.version:
        return cursor
    room = found[0]._replace(
        members=MEMBERS.load(connection, members.c.room_id == room_id, order="id"),
        grants=GRANTS.load(connection, grants.c.room_id == room_id),
        matches=MATCHES.load(connection, matches.c.room_id == room_id, order="number"),
    )
    log: list[Json] = []
    if room.status != "lobby":
        match_id = room.matches[-1].id
        log = load_log(connection, match_id, cursor.seq if match_id == cursor.match_id else 0)
    new_notes = NOTES.load(
        connection, notes.c.room_id == room_id, notes.c.number > cursor.note, order="number"
    )
    return RoomDelta(room, log, new_notes)


def load_log(connection: Connection, match_id: str, first_seq: int = 0) -> list[Json]:
    query = select(entries.c.entry).where(entries.c.match_id == match_id, entries.c.seq >= first_seq)
    return [json.loads(entry) for entry in connection.scalars(query.order_by(entries.c.seq))]


def load_record_log(connection: Connection, match_id: str) -> list[Json]:
    return without_take_backs(load_log(connection, match_id))


def is_granted_anywhere(connection: Connection, secret_hash: str) -> bool:
    return (
        connection.scalar(select(grants.c.member).where(grants.c.secret_hash == secret_hash).limit(1))
        is not None
    )


def rooms_granted(connection: Connection, secret_hash: str, most: int) -> list[str]:
    """The rooms that know this token and have not removed its holder, the latest to change first."""
    query = (
        select(rooms.c.id)
        .join(grants)
        .join(members, (members.c.room_id == grants.c.room_id) & (members.c.id == grants.c.member))
        .where(grants.c.secret_hash == secret_hash, ~members.c.removed)
    )
    return list(connection.scalars(query.order_by(rooms.c.changed_at.desc()).limit(most)))


def listed_matches(connection: Connection, most: int) -> list[tuple[str, MatchHeading]]:
    """The matches in play whose hosts list them, each with its room's id, the latest to change first."""
    query = (
        MATCHES.select.add_columns(matches.c.room_id)
        .join_from(matches, rooms)
        .where(rooms.c.listed == True, rooms.c.status == "playing", matches.c.number == rooms.c.match)  # noqa: E712
        .order_by(rooms.c.changed_at.desc())
        .limit(most)
    )
    return [(row["room_id"], MATCHES.from_row(row)) for row in connection.execute(query).mappings()]
