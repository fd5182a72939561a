"""Reviews of matches, kept once they are made."""

from contextlib import suppress
from typing import Any

from sqlalchemy import JSON, Connection, insert, select
from sqlalchemy.exc import IntegrityError
from sqlmodel import Field, SQLModel

from app.store.tables import table_of
from engine.entries import Json


class ReviewRow(SQLModel, table=True):
    __tablename__ = "reviews"

    match_id: str = Field(primary_key=True, foreign_key="matches.id", ondelete="CASCADE")
    review: dict[str, Any] = Field(sa_type=JSON)


reviews = table_of(ReviewRow)


def load_review(connection: Connection, match_id: str) -> Json | None:
    review: Json | None = connection.scalar(select(reviews.c.review).where(reviews.c.match_id == match_id))
    return review


def save_review(connection: Connection, match_id: str, review: Json) -> None:
    # The match may have been deleted meanwhile, or another server may have been quicker.
    with suppress(IntegrityError), connection.begin_nested():
        connection.execute(insert(reviews), {"match_id": match_id, "review": review})
