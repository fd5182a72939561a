"""Matches over days, with time shrunk or moved."""

from datetime import datetime

from sqlalchemy import update

from app.clock import DAY
from app.store.tables import rooms


def a_day_in(seconds):
    """The settings with which a day takes that long."""
    return {"timer_scale": seconds / DAY, "look_every": 0.05}


def deadline_of(table):
    return datetime.fromisoformat(table.state()["deadline"]).timestamp()


def out_of_memory(table):
    async def drop():
        if live := table.server.site.rooms.in_memory(table.id):
            table.server.site.rooms.drop(live)

    table.server.run(drop())


def stored(table, *columns):
    """Read without opening the room."""
    query = (
        rooms.select().with_only_columns(*(rooms.c[name] for name in columns)).where(rooms.c.id == table.id)
    )
    return tuple(table.server.run(table.server.site.store.read(lambda db: db.execute(query).one())))


def move_deadline(table, moment):
    change = update(rooms).where(rooms.c.id == table.id)
    change = change.values(deadline=moment, due_at=moment, version=rooms.c.version + 1)
    out_of_memory(table)
    table.server.run(table.server.site.store.write(lambda db: db.execute(change)))
