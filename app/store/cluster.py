"""What servers that share a database keep in it: which of them are running, and who is connected to each."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from sqlalchemy import JSON, BigInteger, Connection, bindparam, delete, func, insert, select, update
from sqlmodel import Field, SQLModel

from app.store.tables import rooms, table_of
from engine.entries import Json

IDS_A_QUERY = 1000
DEVICE_NOTICE = "device"  # in the place of a room's id


class ServerRow(SQLModel, table=True):
    __tablename__ = "servers"

    id: str = Field(primary_key=True)
    beats: int = Field(sa_type=BigInteger)  # a count and not a time, so that no two clocks are compared


class PresenceRow(SQLModel, table=True):
    __tablename__ = "presence"

    room_id: str = Field(primary_key=True)
    server_id: str = Field(primary_key=True, foreign_key="servers.id", ondelete="CASCADE", index=True)
    report: dict[str, Any] = Field(sa_type=JSON)


servers, presence = table_of(ServerRow), table_of(PresenceRow)

_ROOM_SUMMARIES = (
    select(rooms.c.id, rooms.c.version, presence.c.server_id, presence.c.report)
    .outerjoin_from(
        rooms, presence, (presence.c.room_id == rooms.c.id) & (presence.c.server_id != bindparam("me"))
    )
    .where(rooms.c.id.in_(bindparam("ids", expanding=True)))
)


class Notification(NamedTuple):
    """PostgreSQL's message that a room has changed."""

    room_id: str
    version: int | None  # None if what changed is who is there


class DeviceChanged(NamedTuple):
    """PostgreSQL's message that a device has gained or lost something."""

    device: str


def announce_devices(connection: Connection, devices: Collection[str]) -> None:
    """The other servers hear of it as the transaction commits."""
    if connection.dialect.name == "postgresql":
        for device in devices:
            connection.execute(select(func.pg_notify("cardtable", f"{DEVICE_NOTICE} {device}")))


class RoomSummary(NamedTuple):
    version: int
    reports: dict[str, Json]  # by the other servers' ids


def save_heartbeat(connection: Connection, server_id: str, reports: Mapping[str, Json | None]) -> bool:
    """Count a heartbeat, and replace these rooms' reports. False if the server was not yet listed."""
    beat = update(servers).where(servers.c.id == server_id).values(beats=servers.c.beats + 1)
    was_known = connection.execute(beat).rowcount == 1
    if not was_known:
        connection.execute(insert(servers), {"id": server_id, "beats": 0})
    for some in _in_parts(reports):
        connection.execute(
            delete(presence).where(presence.c.server_id == server_id, presence.c.room_id.in_(some))
        )
    rows = [
        {"room_id": room, "server_id": server_id, "report": each} for room, each in reports.items() if each
    ]
    if rows:
        connection.execute(insert(presence), rows)
    return was_known


def beats(connection: Connection) -> dict[str, int]:
    return {row.id: row.beats for row in connection.execute(select(servers))}


def remove_server(connection: Connection, server_id: str, stopped_at: int | None = None) -> None:
    """Forget a server and its reports; with `stopped_at`, only if that is still its count of beats."""
    server = delete(servers).where(servers.c.id == server_id)
    connection.execute(server if stopped_at is None else server.where(servers.c.beats == stopped_at))


def room_summaries(
    connection: Connection, server_id: str, room_ids: Collection[str]
) -> dict[str, RoomSummary]:
    """Of those rooms that still exist."""
    found: dict[str, RoomSummary] = {}
    for some in _in_parts(room_ids):
        for room_id, version, other, report in connection.execute(
            _ROOM_SUMMARIES, {"me": server_id, "ids": some}
        ):
            summary = found.setdefault(room_id, RoomSummary(version, {}))
            if other:
                summary.reports[other] = report
    return found


def reports_on_listed_rooms(connection: Connection) -> list[tuple[str, Json]]:
    """With the rooms' ids, the latest to change first."""
    in_play = rooms.c.listed & (rooms.c.status == "playing")
    open_to_all = rooms.c.wants_players & (rooms.c.status == "lobby")
    query = select(rooms.c.id, presence.c.report).join_from(presence, rooms, presence.c.room_id == rooms.c.id)
    rows = connection.execute(query.where(in_play | open_to_all).order_by(rooms.c.changed_at.desc()))
    return [(row.id, row.report) for row in rows]


def _in_parts(room_ids: Collection[str]) -> list[list[str]]:
    ids = list(room_ids)
    return [ids[start : start + IDS_A_QUERY] for start in range(0, len(ids), IDS_A_QUERY)]
