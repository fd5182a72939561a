"""Finding the room in which Watch TV's bots play."""

from sqlalchemy import Connection, select

from app.store.tables import rooms


def latest_room(connection: Connection, kind: str) -> str | None:
    query = select(rooms.c.id).where(rooms.c.kind == kind).order_by(rooms.c.changed_at.desc())
    room_id: str | None = connection.scalar(query.limit(1))
    return room_id
