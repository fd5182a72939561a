"""A group, who is in it, its rooms, and its figures, which are added up as each match ends."""

from typing import Any

from sqlalchemy import JSON, Double, Index
from sqlmodel import Field, SQLModel

from app.store.tables import table_of


def _of_a_group(**more: Any) -> Any:
    return Field(foreign_key="player_groups.id", ondelete="CASCADE", **more)


class GroupRow(SQLModel, table=True):
    __tablename__ = "player_groups"

    id: str = Field(primary_key=True)
    title: str
    key: str
    owner: int
    season: int
    next_member: int
    rules: dict[str, Any] = Field(sa_type=JSON)
    tournament: str | None
    from_match: str | None = Field(unique=True, index=True)


class GroupMemberRow(SQLModel, table=True):
    __tablename__ = "group_members"

    group_id: str = _of_a_group(primary_key=True)
    number: int = Field(primary_key=True)
    name: str
    player: str | None = Field(index=True)
    status: str
    joined_at: float = Field(sa_type=Double)
    seen_at: float = Field(sa_type=Double)
    wants_telling: bool
    moved_at: float | None = Field(sa_type=Double)


class ClaimRow(SQLModel, table=True):
    __tablename__ = "group_claims"

    group_id: str = _of_a_group(primary_key=True)
    player: str = Field(primary_key=True)
    member: int
    code: str
    made_at: float = Field(sa_type=Double)


class GroupRoomRow(SQLModel, table=True):
    __tablename__ = "group_rooms"
    __table_args__ = (Index("ix_group_rooms_open", "group_id", "is_open"),)

    room_id: str = Field(primary_key=True, foreign_key="rooms.id", ondelete="CASCADE")
    group_id: str = _of_a_group()
    is_open: bool
    challenged: int | None  # the one member to whom its first lobby is shown
    is_declined: bool


class GroupMatchRow(SQLModel, table=True):
    __tablename__ = "group_matches"
    __table_args__ = (Index("ix_group_matches_latest", "group_id", "ended_at"),)

    match_id: str = Field(primary_key=True, foreign_key="matches.id", ondelete="CASCADE")
    group_id: str = _of_a_group()
    ended_at: float = Field(sa_type=Double)


class StandingRow(SQLModel, table=True):
    __tablename__ = "group_standings"

    group_id: str = _of_a_group(primary_key=True)
    season: int = Field(primary_key=True)
    game: str = Field(primary_key=True)
    member: int = Field(primary_key=True)
    played: int
    won: int
    drawn: int
    helped: int


class RivalryRow(SQLModel, table=True):
    """One member's duels against another, in all seasons."""

    __tablename__ = "group_rivalries"

    group_id: str = _of_a_group(primary_key=True)
    member: int = Field(primary_key=True)
    rival: int = Field(primary_key=True)
    played: int
    won: int
    drawn: int


class TeamBestRow(SQLModel, table=True):
    __tablename__ = "group_team_bests"

    group_id: str = _of_a_group(primary_key=True)
    season: int = Field(primary_key=True)
    game: str = Field(primary_key=True)
    size: int = Field(primary_key=True)
    points: int
    names: list[str] = Field(sa_type=JSON)


groups, group_members, claims = table_of(GroupRow), table_of(GroupMemberRow), table_of(ClaimRow)
group_rooms, group_matches = table_of(GroupRoomRow), table_of(GroupMatchRow)
standings, rivalries, team_bests = table_of(StandingRow), table_of(RivalryRow), table_of(TeamBestRow)
