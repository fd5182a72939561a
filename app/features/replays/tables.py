"""Reviews of matches, kept once they are made."""

from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field, SQLModel

from app.store.tables import table_of


class ReviewRow(SQLModel, table=True):
    __tablename__ = "reviews"

    match_id: str = Field(primary_key=True, foreign_key="matches.id", ondelete="CASCADE")
    review: dict[str, Any] = Field(sa_type=JSON)


reviews = table_of(ReviewRow)
