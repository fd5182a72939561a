"""The daily deal's secret, and each player's try."""

from sqlalchemy import Double, Index
from sqlmodel import Field, SQLModel

from app.store.tables import table_of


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
    player: str  # empty once they are forgotten
    game: str
    day: str
    score: int | None  # once it has been played out
    ended_at: float | None = Field(sa_type=Double)


tries, site_secrets = table_of(DailyTryRow), table_of(SecretRow)
