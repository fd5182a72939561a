"""Finding the rooms of lessons that nobody will come back to."""

from sqlalchemy import Connection, select

from app.features.lessons.actions import LESSON
from app.store.maintenance import ROOMS_AT_ONCE
from app.store.tables import rooms


def left_before(connection: Connection, moment: float) -> dict[str, int]:
    """Some of them, with their versions."""
    query = select(rooms.c.id, rooms.c.version).where(rooms.c.kind == LESSON, rooms.c.changed_at < moment)
    return {row.id: row.version for row in connection.execute(query.limit(ROOMS_AT_ONCE))}
