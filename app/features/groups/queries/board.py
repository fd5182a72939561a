"""All that a group's page shows, read at one moment. No list grows with the group's past."""

import time
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select

from app.clock import DAY
from app.features.daily.tables import tries
from app.features.groups.queries import claims, members, rooms, seasons
from app.features.groups.tables import group_members
from app.features.groups.values import GroupMember, Place
from app.players.callers import PlayerIds
from app.store.player_tables import players
from app.store.values import MatchHeading, PlayerId
from engine.game import AnyGame
from engine.teams import IsForTeams

ROWS = 8
MOVES_SHOWN_FOR = 7 * DAY


class GameSeason(NamedTuple):
    game: AnyGame
    standings: Sequence[seasons.Standing]
    bests: Sequence[seasons.TeamBest] | None  # in a game for teams, whose standings are then by help


class Board(NamedTuple):
    tables: Sequence[rooms.OpenTable]
    lately: Sequence[GroupMember]  # the latest to be seen first
    season: Sequence[GameSeason]
    daily: Mapping[str, Sequence[tuple[str, int]] | None]  # by game; None until the reader has played it
    matches: Sequence[MatchHeading]
    claimed: Sequence[GroupMember]
    moved: Sequence[GroupMember]
    invited: Sequence[GroupMember]


def season_of(
    connection: Connection, place: Place, season: int, games: Sequence[AnyGame], most: int | None = None
) -> list[GameSeason]:
    return [
        GameSeason(
            game,
            seasons.table_of(connection, place.group, season, game.id, for_teams, most),
            seasons.bests_of(connection, place.group.id, season, game.id) if for_teams else None,
        )
        for game in games
        for for_teams in [isinstance(game, IsForTeams)]
    ]


def daily_scores(
    connection: Connection, place: Place, player_ids: PlayerIds, game: str, day: str
) -> list[tuple[str, int]] | None:
    is_finished = (tries.c.game == game) & (tries.c.day == day) & tries.c.score.is_not(None)
    if (
        connection.scalar(select(tries.c.room_id).where(is_finished, tries.c.player.in_(player_ids)).limit(1))
        is None
    ):
        return None
    as_member, as_player = players.alias(), players.alias()
    query = (
        select(group_members.c.name, tries.c.score)
        .join(as_member, as_member.c.id == group_members.c.player)
        .join(as_player, as_player.c.same_as == as_member.c.same_as)
        .join(tries, tries.c.player == as_player.c.id)
        .where(members.of_group(place.group.id), members.IS_IN, is_finished)
    )
    return [tuple(row) for row in connection.execute(query.order_by(tries.c.score.desc(), tries.c.ended_at))]


def read(
    connection: Connection,
    place: Place,
    player_ids: PlayerIds,
    games: Sequence[AnyGame],
    daily: Collection[str],
    day: str,
) -> Board:
    group, in_group = place.group, (members.of_group(place.group.id), members.IS_IN)
    lately = members.MEMBERS.select.where(*in_group).order_by(group_members.c.seen_at.desc()).limit(ROWS)
    claimed = {each.member for each in claims.to_answer(connection, place)}
    return Board(
        tables=rooms.open_tables(connection, place, player_ids, ROWS),
        lately=list(map(members.MEMBERS.from_row, connection.execute(lately).mappings())),
        season=season_of(connection, place, group.season, games, ROWS),
        daily={game: daily_scores(connection, place, player_ids, game, day) for game in daily},
        matches=seasons.latest_matches(connection, group.id, ROWS // 2 + 1),
        claimed=members.MEMBERS.load(connection, *in_group, group_members.c.number.in_(claimed))
        if claimed
        else (),
        invited=members.MEMBERS.load(
            connection, members.of_group(group.id), group_members.c.status == "invited"
        )
        if group.from_match
        else (),
        moved=members.MEMBERS.load(
            connection, *in_group, group_members.c.moved_at > time.time() - MOVES_SHOWN_FOR
        ),
    )


def among(connection: Connection, group_id: str, player_ids: Collection[PlayerId]) -> Sequence[GroupMember]:
    is_one = group_members.c.player.in_(members.under_any_id(player_ids))
    return members.MEMBERS.load(connection, members.of_group(group_id), members.IS_IN, is_one)
