"""The database's tables for play-tests."""

from typing import Any

from sqlalchemy import JSON, Double, Index
from sqlmodel import Field, SQLModel

from app.store.tables import table_of


class PlayTestRow(SQLModel, table=True):
    __tablename__ = "play_tests"

    id: str = Field(primary_key=True)
    owner: str = Field(index=True)  # the designer
    game: str
    question: str
    rule_sets: list[Any] = Field(sa_type=JSON)
    created_at: float = Field(sa_type=Double)
    closed: bool


class GroupRow(SQLModel, table=True):
    __tablename__ = "play_test_tables"
    __table_args__ = (Index("ix_play_test_tables_order", "test_id", "number", unique=True),)

    room_id: str = Field(primary_key=True)  # it outlives its room
    test_id: str = Field(foreign_key="play_tests.id", ondelete="CASCADE")
    number: int
    side: int
    created_at: float = Field(sa_type=Double)
    match_id: str | None = Field(foreign_key="matches.id", ondelete="SET NULL", index=True)
    people: int  # in that match
    measured: dict[str, float] | None = Field(sa_type=JSON)


class AnswerRow(SQLModel, table=True):
    __tablename__ = "play_test_answers"

    room_id: str = Field(primary_key=True, foreign_key="play_test_tables.room_id", ondelete="CASCADE")
    member: int = Field(primary_key=True)
    player: str | None = Field(index=True)
    rating: int
    line: str


tests, groups, answers = table_of(PlayTestRow), table_of(GroupRow), table_of(AnswerRow)
