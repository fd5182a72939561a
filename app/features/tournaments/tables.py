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
    organiser: str | None
    heir: int | None
    round: int
    move_seconds: int | None
    take_backs: bool
    out_of_pairs: bool
    entrants: list[Any] = Field(sa_type=JSON)
    byes: list[Any] = Field(sa_type=JSON)
    claims: list[Any] = Field(sa_type=JSON)
    restored: list[Any] = Field(sa_type=JSON)
    closed: bool
    rulings: list[Any] = Field(sa_type=JSON)
    changed_at: float = Field(sa_type=Double)


class InvolvedRow(SQLModel, table=True):
    """An index of whom a tournament's row names."""

    __tablename__ = "tournament_players"

    player: str = Field(primary_key=True)
    tournament_id: str = Field(primary_key=True, foreign_key="tournaments.id", ondelete="CASCADE", index=True)
    seen_at: float = Field(sa_type=Double)  # when they last followed it


class SeatingRow(SQLModel, table=True):
    __tablename__ = "tournament_tables"
    __table_args__ = (Index("ix_tournament_tables_order", "tournament_id", "round", "number", unique=True),)

    room_id: str = Field(primary_key=True)
    tournament_id: str = Field(foreign_key="tournaments.id", ondelete="CASCADE")
    round: int
    number: int
    entrants: list[Any] = Field(sa_type=JSON)
    ending: str | None
    scores: list[int] = Field(sa_type=JSON)
    winners: list[int] = Field(sa_type=JSON)
    absent: list[int] = Field(sa_type=JSON)


tournaments, involved, seatings = table_of(TournamentRow), table_of(InvolvedRow), table_of(SeatingRow)
