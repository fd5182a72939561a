"""A member on a new browser."""

import time
from collections.abc import Sequence

from sqlalchemy import ColumnElement, Connection, delete, insert, update

from app.clock import DAY
from app.errors import NotAllowed, NotFound
from app.features.groups.queries import members
from app.features.groups.settings import GroupSettings
from app.features.groups.tables import claims, group_members
from app.features.groups.values import Claim, Place
from app.players.callers import PlayerIds, ids_of
from app.players.tokens import short_number
from app.store.rows import RowFormat
from engine.refusals import Refusal

LIFETIME = DAY
MOST = 20  # in one group; the oldest gives way

_CLAIMS = RowFormat(Claim, claims)


def _standing(connection: Connection, group_id: str, *where: ColumnElement[bool]) -> Sequence[Claim]:
    is_live = claims.c.made_at > time.time() - LIFETIME
    return _CLAIMS.load(connection, claims.c.group_id == group_id, is_live, *where, order="made_at")


def made_by(connection: Connection, group_id: str, player_ids: PlayerIds) -> Claim | None:
    return next(iter(_standing(connection, group_id, claims.c.player.in_(player_ids))), None)


def to_answer(connection: Connection, place: Place) -> Sequence[Claim]:
    """A member answers for their own place, and the owner for any."""
    own = claims.c.member == place.require_member().number
    return _standing(connection, place.group.id, *(() if place.is_owner else (own,)))


def make(
    connection: Connection, group_id: str, player_ids: PlayerIds, name: str, key: str, code: str
) -> None:
    place = members.hold(connection, group_id, player_ids)
    place.require_key(key)
    if place.member:
        return
    if (member := members.named(connection, group_id, name)) is None:
        raise NotFound("no_such_member", "That person is not in this group.")
    kept = [each.player for each in _standing(connection, group_id) if each.player not in player_ids][
        1 - MOST :
    ]
    connection.execute(delete(claims).where(claims.c.group_id == group_id, claims.c.player.not_in(kept)))
    connection.execute(
        insert(claims), _CLAIMS.to_row(Claim(group_id, player_ids[0], member.number, code, time.time()))
    )


def with_number(connection: Connection, place: Place, member: int, typed: str) -> Claim:
    """Typing the number that the new browser shows proves that one can see it, or has asked its holder."""
    for claim in to_answer(connection, place):
        if claim.member == member and short_number(claim.player) == typed:
            return claim
    raise NotAllowed("wrong_number", "No browser that is asking shows that number. Look at it again.")


def withdraw(connection: Connection, group_id: str, player_ids: PlayerIds) -> None:
    connection.execute(delete(claims).where(claims.c.group_id == group_id, claims.c.player.in_(player_ids)))


def refuse(connection: Connection, group_id: str, player_ids: PlayerIds, member: int) -> None:
    found = to_answer(connection, members.hold(connection, group_id, player_ids))
    withdraw(connection, group_id, tuple(each.player for each in found if each.member == member))


def move_place(
    connection: Connection,
    group_id: str,
    player_ids: PlayerIds,
    member: int,
    typed: str,
    settings: GroupSettings,
) -> None:
    """By the owner, for a member whose device is lost. No seat and no history goes with it."""
    place = members.hold(connection, group_id, player_ids)
    place.require_owner()
    claim = with_number(connection, place, member, typed)
    theirs = ids_of(connection, claim.player)
    if members.find(connection, group_id, theirs).member:
        raise Refusal("already_seated", "This browser already has its own place there. Use another one.")
    members.require_room_for_a_group(connection, theirs, settings)
    earlier = update(group_members).where(members.of_group(group_id), group_members.c.player.in_(theirs))
    connection.execute(earlier.values(player=None, status="left"))
    members.amend(
        connection, members.numbered(connection, group_id, member), player=claim.player, moved_at=time.time()
    )
    withdraw(connection, group_id, theirs)
