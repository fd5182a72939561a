"""Finding a group, and people coming and going."""

import time
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, delete, exists, func, insert, select, update

from app.errors import NotFound
from app.features.groups.settings import GroupSettings
from app.features.groups.tables import claims, group_members, groups, standings
from app.features.groups.values import Group, GroupMember, Place
from app.players.callers import PlayerIds, ids_of
from app.rooms.names import isolated, same_name
from app.store.player_tables import enrol, players
from app.store.rows import RowFormat
from app.store.values import PlayerId
from engine.refusals import Refusal

GROUPS, MEMBERS = RowFormat(Group, groups), RowFormat(GroupMember, group_members)
IS_IN = group_members.c.status == "in"


def of_group(group_id: str) -> ColumnElement[bool]:
    return group_members.c.group_id == group_id


def under_any_id(player_ids: Collection[PlayerId]) -> Select[Any]:
    """All the ids of those players."""
    given = players.alias()
    return (
        select(players.c.id)
        .join(given, given.c.same_as == players.c.same_as)
        .where(given.c.id.in_(player_ids))
    )


def find(connection: Connection, group_id: str, player_ids: PlayerIds) -> Place:
    for group in GROUPS.load(connection, groups.c.id == group_id):
        size = connection.scalar(select(func.count()).where(of_group(group_id), IS_IN)) or 0
        own = MEMBERS.load(connection, of_group(group_id), group_members.c.player.in_(player_ids))
        return Place(group, size, min(own, key=lambda each: each.status != "in", default=None))
    raise NotFound(
        "no_such_group", "There is no such group. It may have been deleted, or its link cut short."
    )


def hold(connection: Connection, group_id: str, player_ids: PlayerIds) -> Place:
    connection.execute(select(groups.c.id).where(groups.c.id == group_id).with_for_update())
    return find(connection, group_id, player_ids)


def present(connection: Connection, group_id: str) -> Sequence[GroupMember]:
    """The longest member first."""
    return MEMBERS.load(connection, of_group(group_id), IS_IN, order="joined_at")


def numbered(connection: Connection, group_id: str, number: int) -> GroupMember:
    for member in present(connection, group_id):
        if member.number == number:
            return member
    raise NotFound("no_such_member", "That person is not in this group.")


def places_of(connection: Connection, player_ids: PlayerIds) -> list[Place]:
    """With those that they are invited to."""
    theirs = group_members.c.player.in_(player_ids) & (group_members.c.status != "left")
    own = MEMBERS.load(connection, theirs, order="joined_at")
    return [find(connection, each.group_id, player_ids) for each in own]


def amend(connection: Connection, member: GroupMember, /, **fields: Any) -> None:
    row = update(group_members).where(of_group(member.group_id), group_members.c.number == member.number)
    connection.execute(row.values(**fields))


def amend_group(connection: Connection, group_id: str, /, **fields: Any) -> None:
    connection.execute(update(groups).where(groups.c.id == group_id).values(**fields))


def create(
    connection: Connection, group: Group, people: Iterable[tuple[PlayerId, str]], settings: GroupSettings
) -> str:
    """The first of the people owns it, and the others are invited. Returns its id, or that of its match's."""
    if group.from_match and (
        made := connection.scalar(select(groups.c.id).where(groups.c.from_match == group.from_match))
    ):
        return str(made)
    (owner, _), *_ = people = list(people)
    require_room_for_a_group(connection, ids_of(connection, owner), settings)
    now = time.time()
    connection.execute(insert(groups), GROUPS.to_row(group._replace(next_member=len(people))))
    for number, (player, name) in enumerate(people):
        _add(connection, GroupMember(group.id, number, name, player, "invited" if number else "in", now, now))
    return group.id


def _add(connection: Connection, member: GroupMember) -> None:
    enrol(connection, filter(None, [member.player]))
    connection.execute(insert(group_members), MEMBERS.to_row(member))


def require_room_for_a_group(connection: Connection, player_ids: PlayerIds, settings: GroupSettings) -> None:
    theirs = select(func.count()).where(group_members.c.player.in_(player_ids), IS_IN)
    if (connection.scalar(theirs) or 0) >= (most := settings.max_player_groups):
        raise Refusal("too_many_groups", "You can be in at most %(most)s groups. Leave one first.", most=most)


def join(
    connection: Connection, group_id: str, player_ids: PlayerIds, name: str, key: str, settings: GroupSettings
) -> int:
    """Someone who had left gets their old number, and with it their figures."""
    place = hold(connection, group_id, player_ids)
    place.require_key(key)
    if place.member:
        return place.member.number
    if place.size >= (most := settings.max_group_members):
        raise Refusal("group_full", "This group has reached its limit of %(most)s members.", most=most)
    require_room_for_a_group(connection, player_ids, settings)
    if namesake := named(connection, group_id, name):
        raise Refusal(
            "name_taken",
            "%(name)s is already in this group. If that is you, tap “That’s me”. If not, pick another name.",
            name=isolated(namesake.name),
        )
    now, number = time.time(), place.group.next_member
    connection.execute(delete(claims).where(claims.c.group_id == group_id, claims.c.player.in_(player_ids)))
    if place.own:
        amend(connection, place.own, name=name, status="in", joined_at=now, seen_at=now)
        return place.own.number
    _add(connection, GroupMember(group_id, number, name, player_ids[0], "in", now, now))
    amend_group(connection, group_id, next_member=number + 1)
    return number


def named(connection: Connection, group_id: str, name: str) -> GroupMember | None:
    return next((each for each in present(connection, group_id) if same_name(each.name, name)), None)


def remove(connection: Connection, group_id: str, player_ids: PlayerIds, number: int) -> None:
    """Oneself, also from an invitation; or as the owner, anyone."""
    place = hold(connection, group_id, player_ids)
    if place.own and place.own.number == number:
        leave(connection, place.group, place.own)
    else:
        place.require_owner()
        leave(connection, place.group, numbered(connection, group_id, number))


def leave(connection: Connection, group: Group, member: GroupMember) -> None:
    """An owner's role goes to the longest member, and a group goes with its last."""
    amend(connection, member, status="left", wants_telling=False, moved_at=None)
    has_played = exists().where(standings.c.group_id == group.id, standings.c.member == member.number)
    connection.execute(
        delete(group_members).where(of_group(group.id), group_members.c.number == member.number, ~has_played)
    )
    connection.execute(delete(claims).where(claims.c.group_id == group.id, claims.c.member == member.number))
    if not (staying := present(connection, group.id)):
        connection.execute(delete(groups).where(groups.c.id == group.id))
    elif member.number == group.owner:
        amend_group(connection, group.id, owner=staying[0].number)


def player_forgotten(connection: Connection, player_ids: PlayerIds) -> None:
    theirs = group_members.c.player.in_(player_ids)
    for member in MEMBERS.load(connection, theirs, order="group_id"):
        if connection.scalar(select(groups.c.id).where(groups.c.id == member.group_id)):
            leave(connection, hold(connection, member.group_id, ()).group, member)
    connection.execute(update(group_members).where(theirs).values(player=None))
    connection.execute(delete(claims).where(claims.c.player.in_(player_ids)))


def delete_idle(connection: Connection, before: float) -> None:
    """A few at a time, because moves wait behind it."""
    idle = select(group_members.c.group_id).group_by(group_members.c.group_id)
    idle = idle.having(func.max(group_members.c.seen_at) < before).limit(5)
    connection.execute(delete(groups).where(groups.c.id.in_(idle)))
