"""Each player's one try at each deal. Of two begun before a link, the first to be finished counts."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, insert, select, text, update

from app import clock
from app.features.daily.rules import DAILY, Deal
from app.features.daily.tables import site_secrets, tries
from app.players.callers import Caller, PlayerIds, ids_of
from app.players.devices import hold
from app.store import saving
from app.store.rows import MATCHES
from app.store.tables import matches
from app.store.values import Change, MatchHeading, PlayerId, Room


class Try(NamedTuple):
    room_id: str
    score: int | None


def deal_secret(connection: Connection) -> str:
    """Made by whichever server first needs it."""
    offer = text("INSERT INTO secrets (name, value) VALUES ('daily', :value) ON CONFLICT DO NOTHING")
    connection.execute(offer, {"value": secrets.token_hex(32)})
    return str(connection.scalar(select(site_secrets.c.value).where(site_secrets.c.name == "daily")))


def begin_try(connection: Connection, player: PlayerId, deal: Deal, new_room: Change) -> None:
    """Raises `RoomExists`."""
    saving.save(connection, [new_room], notes_kept=len(new_room.notes))
    connection.execute(insert(tries), {"room_id": new_room.after.id, "player": player, **deal._asdict()})


def _of(deal: Deal) -> ColumnElement[bool]:
    return (tries.c.game == deal.game) & (tries.c.day == deal.day)


def _held_by(player_ids: PlayerIds, lent_rooms: Sequence[str]) -> ColumnElement[bool]:
    """A device that was lent the seat has seen the cards, so that try is its own too."""
    return tries.c.player.in_(player_ids) | tries.c.room_id.in_(lent_rooms)


def tries_at(
    connection: Connection, deal: Deal, player_ids: PlayerIds, lent_rooms: Sequence[str]
) -> list[Try]:
    """The one that counts first."""
    query = select(tries.c.room_id, tries.c.score).where(_held_by(player_ids, lent_rooms), _of(deal))
    order = (tries.c.score.is_(None), tries.c.ended_at)
    return [Try(*row) for row in connection.execute(query.order_by(*order, tries.c.room_id))]


def match_of(connection: Connection, room_id: str) -> MatchHeading | None:
    return next(iter(MATCHES.load(connection, matches.c.room_id == room_id)), None)


def counts(connection: Connection, deal: Deal) -> dict[int, int]:
    """How many finished with each score."""
    query = select(tries.c.score, func.count()).where(_of(deal), tries.c.score.is_not(None))
    rows = connection.execute(query.group_by(tries.c.score).order_by(tries.c.score))
    return {score: count for score, count in rows}  # noqa: C416


def days_played(connection: Connection, caller: Caller, game: str) -> Sequence[str]:
    query = select(tries.c.day).where(
        _held_by(caller.ids, caller.lent_rooms), tries.c.game == game, tries.c.score.is_not(None)
    )
    return connection.scalars(query).all()


def match_ended(connection: Connection, room: Room) -> None:
    match, player = room.matches[-1], room.members[0].player
    if room.kind != DAILY or match.ending != "played" or player is None:
        return
    hold(connection, ids_of(connection, player))
    own = update(tries).where(tries.c.room_id == room.id)
    connection.execute(own.values(score=match.scores[0], ended_at=clock.latest_date()))
    keep_first_scores(connection, ids_of(connection, player))


def keep_first_scores(connection: Connection, player_ids: PlayerIds) -> None:
    """A later try at the same deal was made knowing the cards."""
    first = tries.alias()
    is_earlier = (first.c.ended_at < tries.c.ended_at) | (
        (first.c.ended_at == tries.c.ended_at) & (first.c.room_id < tries.c.room_id)
    )
    came_before = select(first.c.room_id).where(
        first.c.player.in_(player_ids), first.c.game == tries.c.game, first.c.day == tries.c.day, is_earlier
    )
    connection.execute(
        update(tries).where(tries.c.player.in_(player_ids), came_before.exists()).values(score=None)
    )


def player_forgotten(connection: Connection, player_ids: PlayerIds) -> None:
    """A score stays in its day's counts."""
    connection.execute(update(tries).where(tries.c.player.in_(player_ids)).values(player=""))
