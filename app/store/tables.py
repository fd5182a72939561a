"""The tables. A change here needs a new migration, and a released migration is never edited."""

from typing import Any

from sqlalchemy import JSON, Double, Index, Table, Text, inspect, true
from sqlmodel import Field, SQLModel

SQLModel.metadata.naming_convention = {
    "pk": "pk_%(table_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "ix": "ix_%(table_name)s_%(column_0_name)s",
    "uq": "uq_%(table_name)s_%(column_0_name)s",
}


class RoomRow(SQLModel, table=True):
    __tablename__ = "rooms"
    __table_args__ = (
        Index("ix_rooms_listed", "listed", "status"),
        Index("ix_rooms_status", "status", "match"),
        Index("ix_rooms_move_seconds", "move_seconds", "status"),
        Index("ix_rooms_wants_players", "wants_players", "status"),
    )

    id: str = Field(primary_key=True)
    version: int
    game: str
    options: dict[str, Any] = Field(sa_type=JSON)
    status: str
    match: int
    listed: bool
    move_seconds: int | None
    take_backs: bool
    chat_off: bool
    wants_players: bool
    cheers: dict[str, int] = Field(sa_type=JSON)
    policy: dict[str, Any] = Field(sa_type=JSON)
    kind: str | None = Field(index=True)
    part_of: str | None
    deals: list[Any] = Field(sa_type=JSON)
    signals: list[Any] = Field(sa_type=JSON)
    talk: list[Any] = Field(sa_type=JSON)
    starts_with: int | None
    move_days: int | None
    waits_for: list[int] = Field(sa_type=JSON)
    waiting_since: float | None = Field(sa_type=Double)
    deadline: float | None = Field(sa_type=Double)
    due_at: float | None = Field(sa_type=Double, index=True)
    redactions: int
    # Not indexed: every move changes it.
    changed_at: float = Field(sa_type=Double)


class MemberRow(SQLModel, table=True):
    __tablename__ = "members"
    __table_args__ = (Index("ix_members_in_play", "player", "in_play"),)

    room_id: str = Field(primary_key=True, foreign_key="rooms.id", ondelete="CASCADE")
    id: int = Field(primary_key=True)
    name: str
    seat: int | None
    host: bool
    bot: str | None
    stand_in: bool
    waiting: bool
    muted: bool
    removed: bool
    unseated_by: int | None
    ticket: int
    keep: str
    missed: int
    moved_at: int
    player: str | None
    # False while the room's match is over, so that a player's open rooms are found among thousands.
    in_play: bool = Field(sa_column_kwargs={"server_default": true()})


class MatchRow(SQLModel, table=True):
    __tablename__ = "matches"
    __table_args__ = (
        Index("ix_matches_room_id", "room_id", "number", unique=True),
        Index("ix_matches_upload_bytes", "upload_bytes"),
    )

    id: str = Field(primary_key=True)
    room_id: str | None  # of a room that may have been deleted since; None for an uploaded record
    number: int
    game: str
    options: dict[str, Any] = Field(sa_type=JSON)
    players: list[str] = Field(sa_type=JSON)
    members: list[int] = Field(sa_type=JSON)
    ending: str | None
    scores: list[int] = Field(sa_type=JSON)
    winners: list[int] = Field(sa_type=JSON)
    handovers: list[Any] = Field(sa_type=JSON)
    covered: list[int] = Field(sa_type=JSON)
    absent: list[int] = Field(sa_type=JSON)
    kind: str | None
    policy: dict[str, Any] = Field(sa_type=JSON)
    started_at: float = Field(sa_type=Double, index=True)
    upload_bytes: int | None  # what an uploaded record counts against the site's quota


class EntryRow(SQLModel, table=True):
    """The truth about a match. Rows are added and never changed."""

    __tablename__ = "entries"
    __table_args__ = ({"sqlite_with_rowid": False},)

    match_id: str = Field(primary_key=True, foreign_key="matches.id", ondelete="CASCADE")
    seq: int = Field(primary_key=True)
    entry: str = Field(sa_type=Text)  # JSON, as in a match record; or a take-back, which no record has


class NoteRow(SQLModel, table=True):
    __tablename__ = "notes"

    room_id: str = Field(primary_key=True, foreign_key="rooms.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    match: int
    seq: int
    kind: str
    member: int | None
    name: str
    text: str
    topic: str | None
    facts: dict[str, Any] = Field(sa_type=JSON)


def table_of(model: type[SQLModel]) -> Table:
    table: Table = inspect(model, raiseerr=True).local_table
    return table


rooms, members = table_of(RoomRow), table_of(MemberRow)
matches, entries, notes = table_of(MatchRow), table_of(EntryRow), table_of(NoteRow)
