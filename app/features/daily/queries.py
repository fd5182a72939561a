"""The daily deal's secret, and each player's one try."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, Index, func, insert, select, text, update
from sqlmodel import Field, SQLModel

from app.store.devices import player_of
from app.store.tables import matches, table_of
from app.store.values import MatchHeading, Room


class SecretRow(SQLModel, table=True):
    __tablename__ = "secrets"

    name: str = Field(primary_key=True)
    value: str


class DailyTryRow(SQLModel, table=True):
    """It outlives its room, and so does a run of days."""

    __tablename__ = "daily_tries"
    __table_args__ = (
        Index("ix_daily_tries_player", "player", "game", "day"),
        Index("ix_daily_tries_game", "game", "day", "score"),
    )

    room_id: str = Field(primary_key=True)
    player: str
    game: str
    day: str
    score: int | None  # once it has been played out


tries = table_of(DailyTryRow)


class Try(NamedTuple):
    room_id: str
    score: int | None


def deal_secret(connection: Connection) -> str:
    """Made by whichever server first needs it."""
    offer = text("INSERT INTO secrets (name, value) VALUES ('daily', :value) ON CONFLICT DO NOTHING")
    connection.execute(offer, {"value": secrets.token_hex(32)})
    kept = table_of(SecretRow)
    return str(connection.scalar(select(kept.c.value).where(kept.c.name == "daily")))


def begin_try(connection: Connection, room: Room) -> None:
    [token] = (grant.secret_hash for grant in room.grants if grant.member == room.matches[0].members[0])
    row = {"room_id": room.id, "player": player_of(connection, token).id, "game": room.game}
    connection.execute(insert(tries), {**row, "day": room.occasion})


def end_try(connection: Connection, room: Room) -> None:
    if room.matches[0].ending == "played":
        connection.execute(
            update(tries).where(tries.c.room_id == room.id).values(score=room.matches[0].scores[0])
        )


def try_of(connection: Connection, token: str, game: str, day: str) -> Try | None:
    """Two devices that were linked later may each have had one. Then one that was played out comes first."""
    query = select(tries.c.room_id, tries.c.score).where(
        tries.c.player == player_of(connection, token).id, tries.c.game == game, tries.c.day == day
    )
    row = connection.execute(query.order_by(tries.c.score.is_(None), tries.c.room_id)).first()
    return Try(*row) if row else None


def has_seen(connection: Connection, token: str, match: MatchHeading) -> bool:
    """Whether the player has played that match's deal out, or it is their own."""
    own = try_of(connection, token, match.game, match.occasion or "")
    room_id = select(matches.c.room_id).where(matches.c.id == match.id)
    return own is not None and (own.score is not None or own.room_id == connection.scalar(room_id))


def counts(connection: Connection, game: str, day: str) -> dict[int, int]:
    """How many finished with each score."""
    query = select(tries.c.score, func.count()).where(
        tries.c.game == game, tries.c.day == day, tries.c.score.is_not(None)
    )
    rows = connection.execute(query.group_by(tries.c.score).order_by(tries.c.score))
    return {score: count for score, count in rows}  # noqa: C416


def days_played(connection: Connection, token: str, game: str) -> Sequence[str]:
    query = select(tries.c.day).where(
        tries.c.player == player_of(connection, token).id, tries.c.game == game, tries.c.score.is_not(None)
    )
    return connection.scalars(query).all()
