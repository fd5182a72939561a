"""Reading a player's results. The core keeps those, since they also say whose a match is."""

import json
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, select, tuple_

from app.players.callers import PlayerIds
from app.store.results import Outcome, results
from app.store.rows import MATCHES
from app.store.tables import matches, rooms
from app.store.values import MatchHeading
from engine.entries import Seat


class Place(NamedTuple):
    """Where a match stands in a history."""

    ended_at: float
    match_id: str
    seat: Seat


class PastMatch(NamedTuple):
    place: Place
    room_id: str
    heading: MatchHeading
    outcome: Outcome
    has_room: bool


class Total(NamedTuple):
    """A player's matches that were alike in all but the score."""

    game: str
    players: int
    options: dict[str, Any]
    against: str
    outcome: Outcome
    matches: int
    best: int | None


def history(
    connection: Connection, player_ids: PlayerIds, before: Place | None, most: int
) -> list[PastMatch]:
    """The newest first."""
    order = [results.c[name] for name in Place._fields]
    columns = (*order, results.c.outcome, matches.c.room_id, rooms.c.id.is_not(None).label("has_room"))
    joined = results.join(matches).outerjoin(rooms, rooms.c.id == matches.c.room_id)
    query = MATCHES.select.add_columns(*columns).select_from(joined).where(results.c.player.in_(player_ids))
    if before:
        query = query.where(tuple_(*order) < tuple(before))
    rows = connection.execute(query.order_by(*(each.desc() for each in order)).limit(most)).mappings()
    return [
        PastMatch(
            Place(*(row[name] for name in Place._fields)),
            row.room_id,
            MATCHES.from_row(row),
            row.outcome,
            row.has_room,
        )
        for row in rows
    ]


def totals(connection: Connection, player_ids: PlayerIds) -> list[Total]:
    alike = (results.c.rules, results.c.against, results.c.outcome)
    query = select(*alike, func.count(), func.max(results.c.score)).where(results.c.player.in_(player_ids))
    return [Total(*json.loads(rules), *rest) for rules, *rest in connection.execute(query.group_by(*alike))]
