"""What only a group's owner can do."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, delete, select, update

from app.features.groups.queries import members
from app.features.groups.tables import claims, group_members, groups, team_bests
from app.features.groups.values import Group, new_key
from app.players.callers import PlayerIds
from engine.options import Value
from engine.refusals import Refusal


def _owned(connection: Connection, group_id: str, player_ids: PlayerIds) -> Group:
    place = members.hold(connection, group_id, player_ids)
    place.require_owner()
    return place.group


def change(connection: Connection, group_id: str, player_ids: PlayerIds, **fields: Any) -> None:
    members.amend_group(connection, _owned(connection, group_id, player_ids).id, **fields)


def replace_key(connection: Connection, group_id: str, player_ids: PlayerIds) -> None:
    """Claims that were made with the old one end with it."""
    change(connection, group_id, player_ids, key=new_key())
    connection.execute(delete(claims).where(claims.c.group_id == group_id))


def hand_on(connection: Connection, group_id: str, player_ids: PlayerIds, heir: int) -> None:
    group = _owned(connection, group_id, player_ids)
    members.amend_group(connection, group.id, owner=members.numbered(connection, group.id, heir).number)


def set_rules(
    connection: Connection, group_id: str, player_ids: PlayerIds, game: str, options: Mapping[str, Value]
) -> None:
    group = _owned(connection, group_id, player_ids)
    members.amend_group(connection, group.id, rules={**group.rules, game: options})


def start_season(
    connection: Connection, group_id: str, player_ids: PlayerIds, season: int, most: int
) -> None:
    group = _owned(connection, group_id, player_ids)
    if season != group.season + 1:
        raise Refusal(
            "not_next_season",
            "The group is in season %(season)s, and can only start the next.",
            season=group.season,
        )
    if season > most:
        raise Refusal("too_many_seasons", "A group can have at most %(most)s seasons.", most=most)
    members.amend_group(connection, group.id, season=season)


def delete_group(connection: Connection, group_id: str, player_ids: PlayerIds) -> None:
    """Its rooms and matches stay with those who play them."""
    erase(connection, _owned(connection, group_id, player_ids).id)


def erase(connection: Connection, group_id: str) -> None:
    """Whoever asks."""
    connection.execute(delete(groups).where(groups.c.id == group_id))


def replace_name(connection: Connection, group_id: str, old: str, new: str) -> None:
    """Whoever asks."""
    members.hold(connection, group_id, ())
    if (namesake := members.named(connection, group_id, new)) and namesake.name != old:
        raise Refusal("name_taken", "Someone there has that name already. Pick another.")
    connection.execute(
        update(group_members).where(members.of_group(group_id), group_members.c.name == old).values(name=new)
    )
    for best in connection.execute(select(team_bests).where(team_bests.c.group_id == group_id)).all():
        if old in best.names:
            is_it = (column == getattr(best, column.name) for column in team_bests.primary_key)
            names = [new if each == old else each for each in best.names]
            connection.execute(update(team_bests).where(*is_it).values(names=names))
