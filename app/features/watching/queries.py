"""Finding the room in which Watch TV's bots play, and lobbies that nobody is in."""

from collections.abc import Sequence

from sqlalchemy import Connection, select, true

from app.store.tables import rooms


def latest_room(connection: Connection, kind: str) -> str | None:
    query = select(rooms.c.id).where(rooms.c.kind == kind).order_by(rooms.c.changed_at.desc())
    room_id: str | None = connection.scalar(query.limit(1))
    return room_id


def lobbies_over_days(connection: Connection, changed_since: float, most: int) -> Sequence[str]:
    """Those that are offered to strangers, the latest first."""
    is_offered = (rooms.c.wants_players == true()) & (rooms.c.status == "lobby")
    query = select(rooms.c.id).where(
        is_offered, rooms.c.move_days.is_not(None), rooms.c.changed_at > changed_since
    )
    return connection.scalars(query.order_by(rooms.c.changed_at.desc()).limit(most)).all()
