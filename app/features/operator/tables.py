"""Reports, the addresses behind what is public, what operators have done, and how the site has fared."""

from typing import Any

from sqlalchemy import JSON, Double
from sqlmodel import Field, SQLModel

from app.store.tables import table_of


class ReportRow(SQLModel, table=True):
    """It goes when it has been dealt with."""

    __tablename__ = "reports"

    id: str = Field(primary_key=True)
    path: str = Field(index=True)
    reason: str
    exhibits: list[Any] = Field(sa_type=JSON)
    may_be_deleted: bool
    made_at: float = Field(sa_type=Double)


class TraceRow(SQLModel, table=True):
    """Where an author of something public came from."""

    __tablename__ = "traces"

    path: str = Field(primary_key=True)
    author: str = Field(primary_key=True)
    address: str  # a keyed hash
    noted_at: float = Field(sa_type=Double, index=True)


class BarRow(SQLModel, table=True):
    __tablename__ = "bars"

    address: str = Field(primary_key=True)
    until: float = Field(sa_type=Double)
    text: str


class DeedRow(SQLModel, table=True):
    __tablename__ = "operator_log"

    id: str = Field(primary_key=True)
    done_at: float = Field(sa_type=Double, index=True)
    operator: str
    act: str
    path: str
    text: str
    detail: str


class PeakRow(SQLModel, table=True):
    __tablename__ = "peaks"

    hour: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    people: int
    tables: int
    lag_ms: int
    database_kb: int


class FaultRow(SQLModel, table=True):
    __tablename__ = "faults"

    id: str = Field(primary_key=True)
    logged_at: float = Field(sa_type=Double)
    line: str


reports, traces, bars = table_of(ReportRow), table_of(TraceRow), table_of(BarRow)
deeds, peaks, faults = table_of(DeedRow), table_of(PeakRow), table_of(FaultRow)
