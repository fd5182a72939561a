"""Reading and saving tournaments."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from app import clock
from app.features.tournaments import people
from app.features.tournaments.tables import involved, seatings, tournaments
from app.features.tournaments.values import Table, Tournament, organisers_scope, scope_of
from app.players.callers import Caller, PlayerIds
from app.rooms.housekeeping import Expiry
from app.store import saving
from app.store.errors import VersionConflict
from app.store.player_tables import enrol, loans
from app.store.rows import MATCHES, RowFormat
from app.store.tables import matches, rooms
from app.store.values import Change, MatchHeading, PlayerId, Room

TABLE = "tournament"  # its kind of room

_TOURNAMENTS = RowFormat(Tournament, tournaments, stored_elsewhere=("tables",))
_TABLES = RowFormat(Table, seatings, stored_elsewhere=("has_room",))
_WITH_ROOMS = seatings.outerjoin(rooms, rooms.c.id == seatings.c.room_id)


class Stamp(NamedTuple):
    """A tournament changes when its version does, or when a table of its round ends or loses its room."""

    version: int
    ended: int
    with_rooms: int


def stamp_of(tournament: Tournament) -> Stamp:
    latest = [table for table in tournament.tables if table.round == tournament.round]
    return Stamp(
        tournament.version, sum(bool(each.ending) for each in latest), sum(each.has_room for each in latest)
    )


def load(connection: Connection, tournament_id: str, known: Tournament | None) -> Tournament | None:
    """`known` itself if it is still current."""
    if known and _stamp(connection, known) == stamp_of(known):
        return known
    found = _TOURNAMENTS.load(connection, tournaments.c.id == tournament_id)
    if not found:
        return None
    # Earlier rounds' results never change.
    kept = [table for table in known.tables if table.round < known.round] if known else []
    query = _TABLES.select.add_columns(rooms.c.id).select_from(_WITH_ROOMS)
    query = query.where(
        seatings.c.tournament_id == tournament_id, seatings.c.round >= (known.round if known else 0)
    )
    rows = connection.execute(query.order_by(seatings.c.round, seatings.c.number)).mappings()
    tables = [_TABLES.from_row(row)._replace(has_room=row["id"] is not None) for row in rows]
    return found[0]._replace(tables=(*kept, *tables))


def _stamp(connection: Connection, known: Tournament) -> Stamp:
    version = select(tournaments.c.version).where(tournaments.c.id == known.id).scalar_subquery()
    query = select(version, func.count(seatings.c.ending), func.count(rooms.c.id)).select_from(_WITH_ROOMS)
    in_round = query.where(seatings.c.tournament_id == known.id, seatings.c.round == known.round)
    return Stamp(*connection.execute(in_round).one())


def save(
    connection: Connection,
    before: Tournament | None,
    after: Tournament,
    new_rooms: Sequence[Change] = (),
    listeners: saving.Listeners = saving.NO_LISTENERS,
) -> None:
    """All or nothing. Raises `VersionConflict`."""
    row = {**_TOURNAMENTS.to_row(after), "changed_at": clock.latest_date()}
    if before is None:
        connection.execute(insert(tournaments), row)
    else:
        unchanged = (tournaments.c.id == before.id) & (tournaments.c.version == before.version)
        if not connection.execute(
            update(tournaments).where(unchanged), row | {"version": before.version + 1}
        ).rowcount:
            raise VersionConflict
    if new_rooms:
        saving.save(connection, new_rooms, len(new_rooms), listeners)
        added = after.tables[-len(new_rooms) :]
        connection.execute(
            insert(seatings), [{"tournament_id": after.id, **_TABLES.to_row(each)} for each in added]
        )
    earlier = before.players if before else set()
    if gone := earlier - after.players:
        connection.execute(
            delete(involved).where(involved.c.tournament_id == after.id, involved.c.player.in_(gone))
        )
    if new := after.players - earlier:
        enrol(connection, new)
        rows = [{"tournament_id": after.id, "player": each, "seen_at": clock.now()} for each in new]
        connection.execute(insert(involved), rows)


def finished_matches(connection: Connection, tournament_id: str, round_number: int) -> list[MatchHeading]:
    query = MATCHES.select.join_from(seatings, matches, matches.c.room_id == seatings.c.room_id)
    in_round = (seatings.c.tournament_id == tournament_id) & (seatings.c.round == round_number)
    rows = connection.execute(
        query.where(in_round, matches.c.ending.is_not(None)).order_by(seatings.c.number)
    )
    return list(map(MATCHES.from_row, rows.mappings()))


def tournaments_of(connection: Connection, caller: Caller, since: float, most: int) -> list[Tournament]:
    """Those that the caller is in or has been lent, without their tables. The latest to change first."""
    own = select(involved.c.tournament_id).where(involved.c.player.in_(caller.ids))
    lent = [scope.removeprefix(scope_of("")).partition("#")[0] for scope in caller.lent]
    query = _TOURNAMENTS.select.where(tournaments.c.id.in_(own) | tournaments.c.id.in_(lent))
    query = query.where(tournaments.c.changed_at > since).order_by(tournaments.c.changed_at.desc())
    return list(map(_TOURNAMENTS.from_row, connection.execute(query.limit(most)).mappings()))


def match_ended(connection: Connection, room: Room) -> None:
    if room.kind == TABLE:
        match = room.matches[-1]
        result = {name: getattr(match, name) for name in ("ending", "scores", "winners", "absent")}
        connection.execute(update(seatings).where(seatings.c.room_id == room.id), result)


def players_joined(connection: Connection, player_ids: PlayerIds) -> None:
    _change_all_of(connection, player_ids, people.as_one)


def player_forgotten(connection: Connection, player_ids: PlayerIds) -> None:
    _change_all_of(connection, player_ids, people.without)


def _change_all_of(
    connection: Connection, player_ids: PlayerIds, change: Callable[[Tournament, PlayerIds], Tournament]
) -> None:
    own = select(involved.c.tournament_id).where(involved.c.player.in_(player_ids))
    query = _TOURNAMENTS.select.where(tournaments.c.id.in_(own)).order_by(tournaments.c.id).with_for_update()
    for before in map(_TOURNAMENTS.from_row, connection.execute(query).mappings().all()):
        if (after := change(before, player_ids)) != before:
            save(connection, before, after)


def expired(connection: Connection, expiry: Expiry) -> str | None:
    """The id of one that is due to be deleted."""
    changed_at = tournaments.c.changed_at
    is_due = ((tournaments.c.round == 0) & (changed_at < expiry.unstarted)) | (
        changed_at < (expiry.anything or 0)
    )
    tournament_id: str | None = connection.scalar(select(tournaments.c.id).where(is_due).limit(1))
    return tournament_id


def rooms_of(connection: Connection, tournament_id: str, most: int) -> dict[str, int]:
    """Some of its tables' rooms, with their versions."""
    query = select(rooms.c.id, rooms.c.version).join(seatings, seatings.c.room_id == rooms.c.id)
    rows = connection.execute(query.where(seatings.c.tournament_id == tournament_id).limit(most))
    return {room_id: version for room_id, version in rows}  # noqa: C416


def remove(connection: Connection, tournament_id: str) -> None:
    connection.execute(delete(tournaments).where(tournaments.c.id == tournament_id))
    connection.execute(
        delete(loans).where(loans.c.scope.in_([scope_of(tournament_id), organisers_scope(tournament_id)]))
    )


def save_seen(connection: Connection, seen: dict[str, set[PlayerId]]) -> None:
    for tournament_id, players in sorted(seen.items()):
        theirs = (involved.c.tournament_id == tournament_id) & involved.c.player.in_(players)
        connection.execute(update(involved).where(theirs).values(seen_at=clock.now()))


def seen_since(connection: Connection, tournament_id: str, moment: float) -> set[str]:
    query = select(involved.c.player).where(involved.c.tournament_id == tournament_id)
    return set(connection.scalars(query.where(involved.c.seen_at > moment)))
