"""Which tokens are one player. One that has never been linked is a player by itself, under its own hash."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, Double, select
from sqlmodel import Field, SQLModel

from app.store.tables import grants, members, table_of
from app.store.tournament_tables import passes
from app.store.values import MemberId


class DeviceRow(SQLModel, table=True):
    __tablename__ = "devices"

    secret_hash: str = Field(primary_key=True)
    player: str = Field(index=True)
    linked_at: float = Field(sa_type=Double)


devices = table_of(DeviceRow)


class Player(NamedTuple):
    id: str
    tokens: tuple[str, ...]  # their hashes, in the order that they were linked
    linked_at: tuple[float, ...] = ()


def player_of(connection: Connection, token: str) -> Player:
    own = select(devices.c.player).where(devices.c.secret_hash == token).scalar_subquery()
    query = (
        select(devices).where(devices.c.player == own).order_by(devices.c.linked_at, devices.c.secret_hash)
    )
    rows = connection.execute(query).all()
    if not rows:
        return Player(token, (token,))
    return Player(
        rows[0].player, tuple(row.secret_hash for row in rows), tuple(row.linked_at for row in rows)
    )


def is_known(connection: Connection, token: str) -> bool:
    return any(
        connection.scalar(select(table.c.secret_hash).where(table.c.secret_hash == token).limit(1))
        for table in (grants, devices, passes)
    )


def members_elsewhere(connection: Connection, token: str, room_id: str) -> Sequence[MemberId]:
    """Who this token's player is in a room, through their other devices."""
    others = [each for each in player_of(connection, token).tokens if each != token]
    query = select(members.c.id).join(
        grants, (members.c.room_id == grants.c.room_id) & (members.c.id == grants.c.member)
    )
    wanted = query.where(grants.c.room_id == room_id, grants.c.secret_hash.in_(others))
    return connection.scalars(wanted.order_by(members.c.id)).all() if others else ()
