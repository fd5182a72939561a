"""Looking after a database: its health and its old rooms."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, exists, select

from app.store.saving import delete_room
from app.store.tables import matches, rooms

# A sweep deletes a little at a time, because moves wait behind it.
ROOMS_AT_ONCE = 5


def probe(connection: Connection) -> None:
    """A real write that changes nothing, so that a locked or full database fails it."""
    connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")


def expired_rooms(
    connection: Connection, lobbies_before: float, any_before: float | None, spared: Collection[str]
) -> dict[str, int]:
    """Some rooms that are due to be deleted, with their versions. Retention passes over `spared` kinds."""
    expired = (rooms.c.status == "lobby") & (rooms.c.match == 1) & (rooms.c.changed_at < lobbies_before)
    if any_before is not None:
        is_idle = (rooms.c.changed_at < any_before) & rooms.c.due_at.is_(None)
        expired |= is_idle & (rooms.c.kind.is_(None) | rooms.c.kind.not_in(spared))
    query = select(rooms.c.id, rooms.c.version).where(expired).limit(ROOMS_AT_ONCE)
    return {room_id: version for room_id, version in connection.execute(query)}  # noqa: C416


def delete_rooms(connection: Connection, versions: dict[str, int]) -> None:
    """A room that has changed since it was found to be idle stays."""
    for room_id, version in sorted(versions.items()):
        unchanged = select(rooms.c.id).where(rooms.c.id == room_id, rooms.c.version == version)
        if connection.scalar(unchanged.with_for_update()):
            delete_room(connection, room_id)


HAS_NO_ROOM = ~exists().where(rooms.c.id == matches.c.room_id)


def delete_old_matches(connection: Connection, before: float) -> bool:
    """Some of those that were uploaded, or whose rooms have gone. Returns whether there were any."""
    old = select(matches.c.id).where(HAS_NO_ROOM, matches.c.started_at < before).correlate(None)
    return connection.execute(delete(matches).where(matches.c.id.in_(old.limit(ROOMS_AT_ONCE)))).rowcount > 0
