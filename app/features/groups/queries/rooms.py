"""A group's rooms."""

import time
from typing import NamedTuple

from sqlalchemy import Connection, exists, insert, true, update

from app.features.groups.queries import members, seasons
from app.features.groups.tables import group_members, group_rooms
from app.features.groups.values import GROUP, GroupMember, Place
from app.features.notifications import queries as notifications
from app.features.notifications.occasions import Call
from app.players.callers import PlayerIds
from app.store import saving, tables
from app.store.rows import MEMBERS, ROOMS
from app.store.values import Change, Room


class OpenTable(NamedTuple):
    room: Room  # without its matches
    challenged: GroupMember | None
    is_declined: bool


def add(
    connection: Connection,
    group_id: str,
    player_ids: PlayerIds,
    new_room: Change,
    challenged: int | None,
    listeners: saving.Listeners,
) -> None:
    """Those who asked to be told are; or of a challenge, the one whom it is for."""
    maker, room = members.hold(connection, group_id, player_ids).require_member(), new_room.after
    saving.save(connection, [new_room], len(new_room.notes), listeners)
    row = {
        "room_id": room.id,
        "group_id": group_id,
        "is_open": True,
        "challenged": challenged,
        "is_declined": False,
    }
    connection.execute(insert(group_rooms), row)
    is_told = (
        group_members.c.wants_telling == true()
        if challenged is None
        else group_members.c.number == challenged
    )
    calls = (
        Call(each.player, "table_open" if challenged is None else "challenge", str(room.match), time.time())
        for each in members.MEMBERS.load(connection, members.of_group(group_id), members.IS_IN, is_told)
        if each.player and each.number != maker.number
    )
    notifications.queue(connection, room.id, calls)


def room_changed(connection: Connection, change: Change) -> None:
    before, after = change.before, change.after
    if after.kind != GROUP or before is None or before.status == after.status:
        return
    own = update(group_rooms).where(group_rooms.c.room_id == after.id)
    connection.execute(own.values(is_open=after.status != "finished", challenged=None, is_declined=False))
    if after.status == "finished":
        seasons.count_match(connection, change)


def open_tables(connection: Connection, place: Place, player_ids: PlayerIds, most: int) -> list[OpenTable]:
    """The reader's own first, and then the latest to change. A challenge is only for its two."""
    rooms, seats = tables.rooms, tables.members
    is_own = exists().where(
        seats.c.room_id == rooms.c.id, seats.c.player.in_(player_ids), seats.c.seat.is_not(None)
    )
    is_for_reader = (
        group_rooms.c.challenged.is_not_distinct_from(place.require_member().number)
        & ~group_rooms.c.is_declined
    )
    query = (
        ROOMS.select.add_columns(group_rooms.c.challenged, group_rooms.c.is_declined)
        .join(group_rooms, group_rooms.c.room_id == rooms.c.id)
        .where(group_rooms.c.group_id == place.group.id, group_rooms.c.is_open == true())
        .where(group_rooms.c.challenged.is_(None) | is_for_reader | is_own)
        .order_by((is_for_reader | is_own).desc(), rooms.c.changed_at.desc())
    )
    found = {row["id"]: row for row in connection.execute(query.limit(most)).mappings()}
    people = MEMBERS.select.add_columns(seats.c.room_id).where(
        seats.c.room_id.in_(found), seats.c.seat.is_not(None)
    )
    seated = connection.execute(people.order_by(seats.c.seat)).mappings().all()
    numbers = {row["challenged"] for row in found.values()} - {None}
    is_rival = members.of_group(place.group.id) & group_members.c.number.in_(numbers)
    rivals = {each.number: each for each in members.MEMBERS.load(connection, is_rival)} if numbers else {}
    return [
        OpenTable(
            ROOMS.from_row(row)._replace(
                members=tuple(MEMBERS.from_row(each) for each in seated if each["room_id"] == room_id)
            ),
            rivals.get(row["challenged"]),
            row["is_declined"],
        )
        for room_id, row in found.items()
    ]


def decline(connection: Connection, group_id: str, player_ids: PlayerIds, room_id: str) -> None:
    member = members.hold(connection, group_id, player_ids).require_member()
    theirs = (group_rooms.c.group_id == group_id) & (group_rooms.c.challenged == member.number)
    connection.execute(
        update(group_rooms).where(theirs, group_rooms.c.room_id == room_id).values(is_declined=True)
    )
