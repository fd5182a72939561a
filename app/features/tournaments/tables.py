"""The database's tables for tournaments."""

from typing import Any

from sqlalchemy import JSON, Double, Index
from sqlmodel import Field, SQLModel

from app.store.tables import table_of


class TournamentRow(SQLModel, table=True):
    __tablename__ = "tournaments"

    id: str = Field(primary_key=True)
    version: int
    game: str
    options: dict[str, Any] = Field(sa_type=JSON)
    title: str
    rounds: int
    round: int
    move_seconds: int | None
    take_backs: bool
    out_of_pairs: bool
    entrants: list[Any] = Field(sa_type=JSON)
    byes: list[Any] = Field(sa_type=JSON)
    claims: list[Any] = Field(sa_type=JSON)
    restored: list[Any] = Field(sa_type=JSON)
    changed_at: float = Field(sa_type=Double)


class PassRow(SQLModel, table=True):
    __tablename__ = "tournament_passes"

    tournament_id: str = Field(primary_key=True, foreign_key="tournaments.id", ondelete="CASCADE")
    secret_hash: str = Field(primary_key=True, index=True)
    holder: int = Field(primary_key=True)
    expires_at: float | None = Field(sa_type=Double)


class SeatingRow(SQLModel, table=True):
    __tablename__ = "tournament_tables"
    __table_args__ = (Index("ix_tournament_tables_order", "tournament_id", "round", "number", unique=True),)

    room_id: str = Field(primary_key=True, foreign_key="rooms.id", ondelete="CASCADE")
    tournament_id: str = Field(foreign_key="tournaments.id", ondelete="CASCADE")
    round: int
    number: int
    entrants: list[Any] = Field(sa_type=JSON)


tournaments, passes, seatings = table_of(TournamentRow), table_of(PassRow), table_of(SeatingRow)
