"""Reading rooms and matches."""

import json
from collections.abc import Collection, Sequence
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection, Select, Text, bindparam, cast, func, select, true, union

from app.store.rows import MATCHES, MEMBERS, NOTES, ROOMS
from app.store.tables import entries, matches, members, notes, rooms
from app.store.values import MatchHeading, PlayerId, Room, RoomCursor, RoomDelta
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
        matches=MATCHES.load(connection, matches.c.room_id == room_id, order="number"),
    )
    log: list[Json] = []
    if room.status != "lobby":
        match_id = room.matches[-1].id
        log = load_log(connection, match_id, cursor.seq if match_id == cursor.match_id else 0)
    known = cursor.note if cursor.redactions == room.redactions else 0
    new_notes = NOTES.load(connection, notes.c.room_id == room_id, notes.c.number > known, order="number")
    return RoomDelta(room, log, new_notes)


def load_without_matches(connection: Connection, room_id: str) -> Room | None:
    for room in ROOMS.load(connection, rooms.c.id == room_id):
        return room._replace(members=MEMBERS.load(connection, members.c.room_id == room_id, order="id"))
    return None


def load_log(connection: Connection, match_id: str, first_seq: int = 0) -> list[Json]:
    joined = connection.scalar(_LOG, {"match_id": match_id, "first_seq": first_seq})
    values = json.loads(f"[{joined or ''}]")
    return [entry for _, entry in sorted(zip(values[::2], values[1::2], strict=True), key=itemgetter(0))]


def load_record_log(connection: Connection, match_id: str) -> list[Json]:
    return without_take_backs(load_log(connection, match_id))


def find_ended(connection: Connection, match_id: str) -> MatchHeading | None:
    """None while the match is being played, since its log holds everyone's cards."""
    found = MATCHES.load(connection, matches.c.id == match_id, matches.c.ending.is_not(None))
    return found[0] if found else None


def room_of(connection: Connection, match_id: str) -> str | None:
    """The id of the room in which it was played, which may have been deleted since."""
    room_id: str | None = connection.scalar(select(matches.c.room_id).where(matches.c.id == match_id))
    return room_id


_HAS_PLACE = members.c.host | members.c.seat.is_not(None)


def holds_a_place(connection: Connection, player_ids: Collection[PlayerId], room_id: str) -> bool:
    """Whether the player sits in this room, or hosts it."""
    query = select(members.c.id).where(
        members.c.room_id == room_id, members.c.player.in_(player_ids), _HAS_PLACE
    )
    return connection.scalar(query.limit(1)) is not None


def places_in_play(player_ids: Collection[PlayerId]) -> Select[Any]:
    """The rooms with a lobby or a match in play, in which the player sits or is the host."""
    return (
        select(rooms.c.id, rooms.c.changed_at)
        .join(members)
        .where(members.c.player.in_(player_ids), members.c.in_play == true(), _HAS_PLACE)
        .distinct()
    )


def rooms_in_play(
    connection: Connection, player_ids: Collection[PlayerId], lent: Collection[str], skipped: int, most: int
) -> Sequence[str]:
    """With those of the `lent` rooms that are in play. The latest to change first."""
    borrowed = select(rooms.c.id, rooms.c.changed_at).where(
        rooms.c.id.in_(lent), rooms.c.status != "finished"
    )
    both = union(places_in_play(player_ids), borrowed).subquery()
    query = select(both.c.id).order_by(both.c.changed_at.desc())
    return connection.scalars(query.offset(skipped).limit(most)).all()


def rooms_with(
    connection: Connection, player_ids: Collection[PlayerId], members_at_least: int = 1
) -> Sequence[str]:
    """The rooms in which the player is a member. Those in play come first."""
    query = select(rooms.c.id).join(members).where(members.c.player.in_(player_ids)).group_by(rooms.c.id)
    query = query.having(func.count() >= members_at_least)
    return connection.scalars(query.order_by(rooms.c.status == "finished", rooms.c.changed_at.desc())).all()


def latest_name(connection: Connection, player_ids: Collection[PlayerId]) -> str:
    """Under which the player last sat down, or else empty."""
    query = (
        select(members.c.name)
        .join(rooms)
        .where(members.c.player.in_(player_ids), members.c.seat.is_not(None))
    )
    return connection.scalar(query.order_by(rooms.c.changed_at.desc()).limit(1)) or ""


def unattended_rooms(connection: Connection, timers: Collection[int]) -> list[str]:
    """Those whose timers must run with nobody there."""
    timed = (rooms.c.status == "playing") & rooms.c.move_seconds.in_(timers)
    rows = connection.execute(select(rooms.c.id, rooms.c.policy).where(timed))
    return [row.id for row in rows if row.policy.get("runs_unattended")]


def due_rooms(connection: Connection, now: float, most: int) -> Sequence[str]:
    """Those over days in which a deadline has passed, or a bot or an answer is due. The longest due first."""
    query = select(rooms.c.id).where(rooms.c.due_at <= now).order_by(rooms.c.due_at)
    return connection.scalars(query.limit(most)).all()


def rooms_waiting_for(connection: Connection, player_ids: Collection[PlayerId]) -> list[str]:
    """Those over days in which the player must move, with the nearest deadline first."""
    theirs = members.c.player.in_(player_ids) & (members.c.in_play == true())
    query = select(rooms.c.id, rooms.c.waits_for, members.c.id.label("member")).join(members)
    rows = connection.execute(query.where(theirs, rooms.c.deadline.is_not(None)).order_by(rooms.c.deadline))
    return [row.id for row in rows if row.member in row.waits_for]
