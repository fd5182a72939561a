"""Forgetting a player. One transaction ends all that is theirs; they then leave their rooms one by one."""

from collections.abc import Callable, Collection, Sequence
from typing import TypeAlias

from sqlalchemy import Connection, delete, select, update

from app.players.callers import PlayerIds
from app.players.devices import as_it_stands, devices_of, start_afresh
from app.players.tokens import DeviceId
from app.store.maintenance import HAS_NO_ROOM
from app.store.player_tables import invitations, loans, players
from app.store.results import IS_CLAIMED, results
from app.store.tables import matches
from app.store.values import PlayerId

MATCHES_AT_ONCE = 50  # few, because moves wait behind the deleting

# Called with all the ids of a player, in the transaction that forgets them.
PlayerForgotten: TypeAlias = Callable[[Connection, PlayerIds], None]


def forget(connection: Connection, device: DeviceId, listeners: Sequence[PlayerForgotten]) -> list[DeviceId]:
    """Returns the devices that have lost something."""
    caller = as_it_stands(connection, device)
    if not caller.is_known:
        return []
    for listener in listeners:
        listener(connection, caller.ids)
    listed = devices_of(connection, caller.ids)
    for whole in {device, *(each.id for each in listed if not each.scopes)}:
        start_afresh(connection, whole)
    connection.execute(delete(loans).where(loans.c.lender.in_(caller.ids)))
    connection.execute(delete(invitations).where(invitations.c.player.in_(caller.ids)))
    connection.execute(update(players).where(players.c.id.in_(caller.ids)).values(forgotten=True))
    return [device, *(each.id for each in listed)]


def forgotten_players(connection: Connection) -> Sequence[PlayerId]:
    """Those who may still have rooms to leave."""
    return connection.scalars(select(players.c.id).where(players.c.forgotten)).all()


def erase_some(connection: Connection, player_ids: Collection[PlayerId]) -> bool:
    """Once they have left their rooms. A match stays for the others who played it. False when all is gone."""
    theirs = results.c.player.in_(player_ids)
    some = connection.scalars(select(results.c.match_id).where(theirs).limit(MATCHES_AT_ONCE)).all()
    connection.execute(delete(matches).where(matches.c.id.in_(some), HAS_NO_ROOM, ~IS_CLAIMED))
    connection.execute(delete(results).where(theirs, results.c.match_id.in_(some)))
    if not some:
        connection.execute(delete(players).where(players.c.id.in_(player_ids)))
    return bool(some)
