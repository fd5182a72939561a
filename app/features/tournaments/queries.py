"""Reading and saving tournaments."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, literal, select, update

from app import clock
from app.store import saving
from app.store.errors import VersionConflict
from app.store.rows import MATCHES, RowFormat
from app.store.tables import grants, matches, members, rooms
from app.features.tournaments.tables import passes, seatings, tournaments
from app.features.tournaments.values import ORGANISER, Pass, Table, Tournament
from app.store.values import Change, MatchHeading

_RESULT = ("ending", "scores", "winners")
_TOURNAMENTS = RowFormat(Tournament, tournaments, stored_elsewhere=("passes", "tables"))
_PASSES = RowFormat(Pass, passes)
_TABLES = RowFormat(Table, seatings, stored_elsewhere=_RESULT)
_WITH_MATCHES = seatings.join(matches, matches.c.room_id == seatings.c.room_id)


class Stamp(NamedTuple):
    """A tournament changes when its version does, or when a table of its round ends."""

    version: int
    playing: int


def stamp_of(tournament: Tournament) -> Stamp:
    return Stamp(tournament.version, sum(table.ending is None for table in tournament.tables))


def load(connection: Connection, tournament_id: str, known: Tournament | None) -> Tournament | None:
    """`known` itself if it is still current."""
    if known and _stamp(connection, known) == stamp_of(known):
        return known
    found = _TOURNAMENTS.load(connection, tournaments.c.id == tournament_id)
    if not found:
        return None
    # Earlier rounds never change.
    kept = [table for table in known.tables if table.round < known.round] if known else []
    query = _TABLES.select.add_columns(*(matches.c[name] for name in _RESULT)).select_from(_WITH_MATCHES)
    query = query.where(
        seatings.c.tournament_id == tournament_id, seatings.c.round >= (known.round if known else 0)
    )
    tables = [
        _TABLES.from_row(row)._replace(
            ending=row.ending, scores=tuple(row.scores), winners=tuple(row.winners)
        )
        for row in connection.execute(query.order_by(seatings.c.round, seatings.c.number)).mappings()
    ]
    held = _PASSES.load(connection, passes.c.tournament_id == tournament_id)
    return found[0]._replace(passes=held, tables=(*kept, *tables))


def _stamp(connection: Connection, known: Tournament) -> Stamp | None:
    in_round = (seatings.c.tournament_id == known.id) & (seatings.c.round == known.round)
    playing = select(func.count()).select_from(_WITH_MATCHES).where(in_round, matches.c.ending.is_(None))
    query = select(tournaments.c.version, playing.scalar_subquery()).where(tournaments.c.id == known.id)
    row = connection.execute(query).first()
    return Stamp(*row) if row else None


def save(
    connection: Connection, before: Tournament | None, after: Tournament, new_rooms: Sequence[Change] = ()
) -> list[str]:
    """All or nothing. Returns the older rooms that it changed. Raises `VersionConflict`."""
    row = {**_TOURNAMENTS.to_row(after), "changed_at": clock.latest_date()}
    if before is None:
        connection.execute(insert(tournaments), row)
        before = after._replace(passes=())
    else:
        unchanged = (tournaments.c.id == before.id) & (tournaments.c.version == before.version)
        if not connection.execute(update(tournaments).where(unchanged), row).rowcount:
            raise VersionConflict
    if new_rooms:
        saving.save(connection, new_rooms, notes_kept=len(new_rooms))
        added = after.tables[len(before.tables) :]
        connection.execute(
            insert(seatings), [{"tournament_id": after.id, **_TABLES.to_row(each)} for each in added]
        )
    return _save_passes(connection, before, after)


def _save_passes(connection: Connection, before: Tournament, after: Tournament) -> list[str]:
    ended, touched = set(before.passes) - set(after.passes), list[str]()
    for each in ended:
        held = (passes.c.secret_hash == each.secret_hash) & (passes.c.holder == each.holder)
        connection.execute(delete(passes).where(passes.c.tournament_id == after.id, held))
    for each in set(after.passes) - set(before.passes):
        connection.execute(insert(passes), {"tournament_id": after.id, **_PASSES.to_row(each)})
        if each.expires_at:
            continue
        # A new entrant has no table yet. An old one's tables follow their passes.
        is_alone = not any(other.holder == each.holder and other != each for other in after.passes)
        for table in (table for table in before.tables if each.holder in table.entrants):
            _give_seat(connection, table, each, is_alone)
            touched.append(table.room_id)
    return touched


def _give_seat(connection: Connection, table: Table, new: Pass, is_alone: bool) -> None:
    room = rooms.c.id == table.room_id
    connection.execute(update(rooms).where(room).values(version=rooms.c.version + 1))
    seated = (members.c.room_id == table.room_id) & (members.c.seat == table.entrants.index(new.holder))
    member = connection.scalar(select(members.c.id).where(seated))
    outdated = grants.c.secret_hash == new.secret_hash
    outdated = outdated | (grants.c.member == member) if is_alone else outdated
    connection.execute(delete(grants).where(grants.c.room_id == table.room_id, outdated))
    grant = select(rooms.c.id, literal(new.secret_hash), literal(member), rooms.c.status != "finished").where(
        room
    )
    connection.execute(insert(grants).from_select(["room_id", "secret_hash", "member", "in_play"], grant))


def finished_matches(connection: Connection, tournament_id: str, round_number: int) -> list[MatchHeading]:
    query = MATCHES.select.select_from(_WITH_MATCHES).order_by(seatings.c.number)
    in_round = (seatings.c.tournament_id == tournament_id) & (seatings.c.round == round_number)
    rows = connection.execute(query.where(in_round, matches.c.ending.is_not(None))).mappings()
    return list(map(MATCHES.from_row, rows))


def timed_tables_in_play(connection: Connection) -> Sequence[str]:
    in_play = (rooms.c.purpose == "tournament") & (rooms.c.status == "playing")
    return connection.scalars(select(rooms.c.id).where(in_play, rooms.c.move_seconds.is_not(None))).all()


class Listed(NamedTuple):
    id: str
    game: str
    title: str
    is_organiser: bool


def tournaments_of(connection: Connection, tokens: Sequence[str], since: float, most: int) -> list[Listed]:
    """The latest to change first."""
    columns = (tournaments.c.id, tournaments.c.game, tournaments.c.title)
    query = select(*columns, func.min(passes.c.holder) == ORGANISER).join(passes).group_by(tournaments.c.id)
    query = query.where(passes.c.secret_hash.in_(tokens), tournaments.c.changed_at > since)
    return [
        Listed(*row)
        for row in connection.execute(query.order_by(tournaments.c.changed_at.desc()).limit(most))
    ]
