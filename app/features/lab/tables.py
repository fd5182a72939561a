"""The lab's runs. The table is also their queue, so any server can take, show or cancel any of them."""

from typing import Any

from sqlalchemy import JSON, Double, Index
from sqlmodel import Field, SQLModel

from app.store.tables import table_of


class LabRunRow(SQLModel, table=True):
    __tablename__ = "lab_runs"
    __table_args__ = (Index("ix_lab_runs_owner", "owner", "created_at"),)

    id: str = Field(primary_key=True)
    owner: str  # the player who started it, or nothing once they are forgotten
    title: str
    order_form: dict[str, str] = Field(sa_type=JSON)  # the fields of the form that started it
    status: str = Field(index=True)
    played: int
    planned: int
    created_at: float = Field(sa_type=Double)
    seen_at: float = Field(sa_type=Double)  # when its server last reported
    result: dict[str, Any] = Field(sa_type=JSON)
    plots: list[str] = Field(sa_type=JSON)
    records: list[Any] = Field(sa_type=JSON)
    headline: str | None  # the result's, so that a list need not read whole results


runs = table_of(LabRunRow)
