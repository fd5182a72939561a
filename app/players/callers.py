"""Whom a token stands for."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from app.players.tokens import DeviceId, first_player_of
from app.store.player_tables import devices, loans, players
from app.store.values import PlayerId, Scope, scope_of_room

# All the ids of one player, with the one that they go by now first.
PlayerIds = tuple[PlayerId, ...]

_DEVICE = select(devices.c.player, devices.c.signed_out_at).where(
    devices.c.secret_hash == bindparam("device")
)
_GIVEN = players.alias()
_IDS = (
    select(players.c.id)
    .join(_GIVEN, _GIVEN.c.same_as == players.c.same_as)
    .where(_GIVEN.c.id == bindparam("player"))
    .order_by(players.c.id != players.c.same_as, players.c.id)
)


class Caller(NamedTuple):
    device: DeviceId
    ids: PlayerIds
    lent: Mapping[Scope, PlayerIds] = {}  # the single places in which it is someone else too
    is_known: bool = False  # whether anything has been stored of it
    signed_out_at: float | None = None  # when it last started afresh

    @property
    def player(self) -> PlayerId:
        """Under which anything new of theirs is stored. What they have already is found by `ids`."""
        return self.ids[0]

    @property
    def borrowed(self) -> list[Scope]:
        """What other players have lent it, and not the site."""
        return [scope for scope, lender in self.lent.items() if lender]

    @property
    def lent_rooms(self) -> list[str]:
        prefix = scope_of_room("")
        return [scope.removeprefix(prefix) for scope in self.lent if scope.startswith(prefix)]

    def lenders(self, *scopes: Scope | None) -> PlayerIds:
        return tuple(each for scope in scopes if scope for each in self.lent.get(scope, ()))

    def ids_at(self, *scopes: Scope | None) -> PlayerIds:
        """Its own, and then those of whoever lent it any of these places."""
        return self.ids + self.lenders(*scopes) if self.lent else self.ids


def newcomer(device: DeviceId) -> Caller:
    return Caller(device, (first_player_of(device),))


def ids_of(connection: Connection, player: PlayerId) -> PlayerIds:
    """Empty for someone of whom nothing is stored."""
    return tuple(connection.scalars(_IDS, {"player": player}))


def identify(connection: Connection, device: DeviceId) -> Caller:
    row = connection.execute(_DEVICE, {"device": device}).first()
    player = row.player if row else first_player_of(device)
    ids = ids_of(connection, player)
    if row is None:
        return Caller(device, ids or (player,), is_known=bool(ids))
    borrowed = connection.execute(select(loans.c.scope, loans.c.lender).where(loans.c.device == device)).all()
    lenders = {lender: ids_of(connection, lender) for lender in {each.lender for each in borrowed}}
    lent = {scope: lenders[lender] for scope, lender in borrowed}
    return Caller(device, ids or (player,), lent, bool(ids or lent), row.signed_out_at)
