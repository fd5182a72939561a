"""A group's figures. Each match is added in the transaction that ends it, and so exactly once."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, delete, insert, select, text

from app import clock
from app.features.groups.queries import members
from app.features.groups.tables import (
    group_matches,
    group_members,
    group_rooms,
    groups,
    rivalries,
    standings,
    team_bests,
)
from app.features.groups.values import Group, GroupMember
from app.players.callers import PlayerIds, ids_of
from app.store import results
from app.store.loading import load_log
from app.store.rows import MATCHES
from app.store.tables import matches
from app.store.values import Change, MatchHeading
from engine.catalog import find_game
from engine.entries import Seat
from engine.take_backs import RevocableMatch
from engine.teams import IsForTeams, TeamRecord


class Standing(NamedTuple):
    member: int
    name: str
    played: int
    won: int
    drawn: int
    helped: int = 0


class TeamBest(NamedTuple):
    size: int
    points: int
    names: Sequence[str]


def _add_to(connection: Connection, table: Table, row: Mapping[str, Any]) -> None:
    """Add the row's counts to those under its key."""
    key, names = [each.name for each in table.primary_key], list(row)
    sums = ", ".join(f"{name} = {table.name}.{name} + excluded.{name}" for name in names if name not in key)
    statement = (
        f"INSERT INTO {table.name} ({', '.join(names)}) VALUES (:{', :'.join(names)}) "
        f"ON CONFLICT ({', '.join(key)}) DO UPDATE SET {sums}"
    )
    connection.execute(text(statement), dict(row))


def count_match(connection: Connection, change: Change) -> None:
    room, match, now = change.after, change.after.matches[-1], clock.latest_date()
    of_room = select(groups.c.id, groups.c.season).join(group_rooms).where(group_rooms.c.room_id == room.id)
    # Held, so that the match ends either before a new season or after it.
    if (group := connection.execute(of_room.with_for_update(of=groups)).first()) is None:
        return
    connection.execute(insert(group_matches), {"match_id": match.id, "group_id": group.id, "ended_at": now})
    seats: dict[int, tuple[Seat, str]] = {}  # by member: their seat, and how it went for them
    for row in results.rows_of(room, now):
        if found := members.find(connection, group.id, ids_of(connection, row["player"])).member:
            seats.setdefault(found.number, (row["seat"], row["outcome"]))
            members.amend(connection, found, seen_at=now)
    counted = {member: each for member, each in seats.items() if each[1] != "uncounted"}
    if len(seats) < 2 or not counted:
        return
    team, season = (
        _team_record(connection, change),
        {"group_id": group.id, "season": group.season, "game": match.game},
    )
    for member, (seat, outcome) in sorted(counted.items()):
        counts = {
            "member": member,
            "played": 1,
            "won": int(outcome == "won"),
            "drawn": int(outcome == "drawn"),
        }
        helped = team.helped[seat] if team and seat not in match.absent else 0
        _add_to(connection, standings, season | counts | {"helped": helped})
        if len(match.members) == 2:
            [rival] = seats.keys() - {member}
            _add_to(connection, rivalries, {"group_id": group.id, "rival": rival, **counts})
    if team:
        _offer_best(connection, season | {"size": len(match.players)}, team.best_round, match.players)


def _team_record(connection: Connection, change: Change) -> TeamRecord | None:
    heading = change.after.matches[-1]
    game = find_game(heading.game)
    if heading.ending != "played" or not isinstance(game, IsForTeams):
        return None
    match = RevocableMatch(game, game.options.read(heading.options), len(heading.players))
    for entry in (*load_log(connection, heading.id)[: change.first_seq], *change.entries):
        match.apply(match.read_entry(entry))
    return game.team_record(match.state)


def _offer_best(connection: Connection, key: Mapping[str, Any], points: int, names: Sequence[str]) -> None:
    """The first to reach a score keeps it."""
    same = [team_bests.c[name] == value for name, value in key.items()]
    connection.execute(delete(team_bests).where(*same, team_bests.c.points < points))
    if connection.scalar(select(team_bests.c.points).where(*same)) is None:
        connection.execute(insert(team_bests), {**key, "points": points, "names": list(names)})


def table_of(
    connection: Connection,
    group: Group,
    season: int,
    game: str,
    by_help: bool = False,
    most: int | None = None,
) -> list[Standing]:
    """The best first. Someone who has left is in the earlier seasons alone."""
    row = standings.c
    query = (
        select(row.member, group_members.c.name, row.played, row.won, row.drawn, row.helped)
        .join(
            group_members, (group_members.c.group_id == row.group_id) & (group_members.c.number == row.member)
        )
        .where(row.group_id == group.id, row.season == season, row.game == game)
        .where(*([members.IS_IN] if season == group.season else []))
        .order_by(
            *([row.helped.desc()] if by_help else [row.won.desc(), row.drawn.desc()]), row.played, row.member
        )
    )
    return [Standing(*each) for each in connection.execute(query.limit(most))]


def bests_of(connection: Connection, group_id: str, season: int, game: str) -> list[TeamBest]:
    row = team_bests.c
    query = select(row.size, row.points, row.names).where(
        row.group_id == group_id, row.season == season, row.game == game
    )
    return [TeamBest(*each) for each in connection.execute(query.order_by(row.size))]


def rivals_of(connection: Connection, member: GroupMember) -> list[Standing]:
    """Each is a rival's number and name, with this member's figures against them."""
    row = rivalries.c
    query = (
        select(row.rival, group_members.c.name, row.played, row.won, row.drawn)
        .join(
            group_members, (group_members.c.group_id == row.group_id) & (group_members.c.number == row.rival)
        )
        .where(row.group_id == member.group_id, row.member == member.number, members.IS_IN)
    )
    return [Standing(*each) for each in connection.execute(query.order_by(row.played.desc(), row.rival))]


def latest_matches(connection: Connection, group_id: str, most: int) -> list[MatchHeading]:
    query = MATCHES.select.join(group_matches, group_matches.c.match_id == matches.c.id)
    query = query.where(group_matches.c.group_id == group_id).order_by(group_matches.c.ended_at.desc())
    return list(map(MATCHES.from_row, connection.execute(query.limit(most)).mappings()))


def players_joined(connection: Connection, player_ids: PlayerIds) -> None:
    """Two members who are now one player keep the longer place, with the figures and the role of both."""
    theirs = members.MEMBERS.load(connection, group_members.c.player.in_(player_ids), order="group_id")
    for group_id, same_group in groupby(theirs, key=lambda each: each.group_id):
        kept, *others = sorted(same_group, key=lambda each: (each.status != "in", each.joined_at))
        for other in others:
            if members.hold(connection, group_id, ()).group.owner == other.number:
                members.amend_group(connection, group_id, owner=kept.number)
            _merge_figures(connection, other, kept)
            members.leave(connection, members.find(connection, group_id, ()).group, other)


def _merge_figures(connection: Connection, old: GroupMember, new: GroupMember) -> None:
    for table, column in ((standings, "member"), (rivalries, "member"), (rivalries, "rival")):
        theirs = (table.c.group_id == old.group_id) & (table.c[column] == old.number)
        for row in connection.execute(select(table).where(theirs)).mappings().all():
            moved = {**row, column: new.number}
            if moved.get("rival") != moved["member"]:
                _add_to(connection, table, moved)
        connection.execute(delete(table).where(theirs))
