"""Reading rooms and matches."""

import json
from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection, Select, Text, bindparam, cast, func, select, true

from app.store.rows import GRANTS, MATCHES, MEMBERS, NOTES, ROOMS
from app.store.tables import entries, grants, matches, members, notes, rooms
from app.features.tournaments.tables import passes
from app.store.values import Purpose, RoomCursor, RoomDelta
from engine.entries import Json
from engine.take_backs import without_take_backs

# As one row. With a row for each entry, a reader would wait for the interpreter that many times.
_LOG = select(func.aggregate_strings(cast(entries.c.seq, Text) + "," + entries.c.entry, ",")).where(
    entries.c.match_id == bindparam("match_id"), entries.c.seq >= bindparam("first_seq")
)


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
    joined = connection.scalar(_LOG, {"match_id": match_id, "first_seq": first_seq})
    values = json.loads(f"[{joined or ''}]")
    return [entry for _, entry in sorted(zip(values[::2], values[1::2], strict=True), key=itemgetter(0))]


def load_record_log(connection: Connection, match_id: str) -> list[Json]:
    return without_take_backs(load_log(connection, match_id))


def holds_a_place(connection: Connection, secret_hash: str, room_id: str | None) -> bool:
    """Whether the token plays or hosts: in this room, or with None in any room or tournament."""
    query = (
        select(members.c.id)
        .join(grants, (members.c.room_id == grants.c.room_id) & (members.c.id == grants.c.member))
        .where(grants.c.secret_hash == secret_hash, members.c.host | members.c.seat.is_not(None))
    )
    if room_id is not None:
        query = query.where(grants.c.room_id == room_id)
    elif connection.scalar(select(passes.c.secret_hash).where(passes.c.secret_hash == secret_hash).limit(1)):
        return True
    return connection.scalar(query.limit(1)) is not None


def places_in_play(tokens: Sequence[str]) -> Select[Any]:
    """The rooms with a lobby or a match in play, in which one of these tokens is a player or the host."""
    return (
        select(rooms.c.id, rooms.c.changed_at)
        .join(grants)
        .join(members, (members.c.room_id == grants.c.room_id) & (members.c.id == grants.c.member))
        .where(grants.c.secret_hash.in_(tokens), grants.c.in_play == true())
        .where(members.c.host | members.c.seat.is_not(None))
        .distinct()
    )


def rooms_in_play(connection: Connection, tokens: Sequence[str], skipped: int, most: int) -> Sequence[str]:
    """The latest to change first."""
    query = places_in_play(tokens).order_by(rooms.c.changed_at.desc())
    return connection.scalars(query.offset(skipped).limit(most)).all()


def latest_room(connection: Connection, purpose: Purpose) -> str | None:
    query = select(rooms.c.id).where(rooms.c.purpose == purpose)
    room_id: str | None = connection.scalar(query.order_by(rooms.c.changed_at.desc()).limit(1))
    return room_id
