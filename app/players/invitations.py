"""An invitation: a secret that works once, and gives another device a whole player or one place."""

import secrets
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, tuple_, update

from app.errors import NotAllowed
from app.players.callers import Caller, PlayerIds, identify, ids_of
from app.players.devices import as_it_stands, devices_of, hold, note_device
from app.players.tokens import DeviceId, digest
from app.store.loading import places_in_play
from app.store.player_tables import devices, enrol, invitations, loans, players
from app.store.results import results
from app.store.rows import RowFormat
from app.store.tables import members
from app.store.values import PlayerId, Scope
from engine.refusals import Refusal

WHOLE_PLAYER = Scope("")
MOST_DEVICES = 20
MOST_LINKS = 500  # in a player's life, since each leaves them another id
THE_SITE = PlayerId("site")  # the lender of a place that is no player's
LOANS_KEPT = 100  # by one device; the oldest gives way

# Called with all the ids of two players who have just become one, in the transaction that joins them.
PlayersJoined: TypeAlias = Callable[[Connection, PlayerIds], None]


class Invitation(NamedTuple):
    code_hash: str
    maker: DeviceId
    player: PlayerId
    scope: Scope
    expires_at: float
    taker: DeviceId | None = None

    def code(self, makers_token: str) -> str:
        return _code(makers_token, self.scope, self.expires_at)


class Holdings(NamedTuple):
    """What another device would get with the whole player."""

    matches: int
    rooms: int


_INVITATIONS = RowFormat(Invitation, invitations)


def _code(token: str, scope: Scope, expires_at: float) -> str:
    """It follows from its maker's token, so a page can show it again and the database need not hold it."""
    return digest(f"link {token} {scope} {expires_at:.3f}")[:32]


def _hashed(code: str) -> str:
    """Apart from tokens' hashes, so that a code can never serve as a token."""
    return digest(f"device:{code}")


def _is_live() -> ColumnElement[bool]:
    return invitations.c.expires_at > time.time()


def _used_up() -> Refusal:
    return NotAllowed(
        "bad_code", "That link has been used, or has expired. Make a new one on your other device."
    )


def new_invitation(token: str, maker: DeviceId, player: PlayerId, scope: Scope, seconds: float) -> Invitation:
    expires_at = time.time() + seconds
    return Invitation(_hashed(_code(token, scope, expires_at)), maker, player, scope, expires_at)


def offer(connection: Connection, invitation: Invitation, agent: str) -> None:
    """It ends the device's earlier one for the same scope."""
    maker = as_it_stands(connection, invitation.maker)
    if invitation.player not in maker.ids_at(*maker.lent):
        raise _used_up()  # the device was signed out meanwhile
    note_device(connection, maker, agent)
    _require_free_place(connection, ids_of(connection, invitation.player))
    enrol(connection, [invitation.player])
    earlier = (invitations.c.maker == invitation.maker) & (invitations.c.scope == invitation.scope)
    connection.execute(delete(invitations).where(earlier | ~_is_live()))
    connection.execute(insert(invitations), _INVITATIONS.to_row(invitation))


def issue(connection: Connection, scope: Scope, seconds: float) -> str:
    """The code of an invitation from the site itself."""
    code = secrets.token_hex(16)
    invitation = Invitation(_hashed(code), DeviceId(THE_SITE), THE_SITE, scope, time.time() + seconds)
    connection.execute(insert(invitations), _INVITATIONS.to_row(invitation))
    return code


def _require_free_place(connection: Connection, player_ids: PlayerIds, wanted: int = 1) -> None:
    if len(devices_of(connection, player_ids)) + wanted > MOST_DEVICES or len(player_ids) >= MOST_LINKS:
        raise Refusal(
            "too_many_devices",
            "A player can have at most %(most)s devices. Sign one out first, under “Your devices and data”.",
            most=MOST_DEVICES,
        )


def involving(connection: Connection, device: DeviceId, scope: Scope) -> Invitation | None:
    """The one that the device has made or taken, with a taken one first."""
    own = (invitations.c.maker == device) | (invitations.c.taker == device)
    found = _INVITATIONS.load(connection, own, invitations.c.scope == scope, _is_live())
    return min(found, key=lambda each: each.taker is None, default=None)


def withdraw(connection: Connection, device: DeviceId, scope: Scope) -> None:
    own = (invitations.c.maker == device) | (invitations.c.taker == device)
    connection.execute(delete(invitations).where(own, invitations.c.scope == scope))


def lender_behind(connection: Connection, code: str, scope: Scope) -> PlayerIds:
    """Raises `NotAllowed` unless the code is for this very scope, which is what its page has told of."""
    return ids_of(connection, _open(connection, code, scope).player)


def _open(connection: Connection, code: str, scope: Scope) -> Invitation:
    wanted = (invitations.c.code_hash == _hashed(code)) & (invitations.c.scope == scope)
    for invitation in _INVITATIONS.load(connection, wanted, _is_live()):
        return invitation
    raise _used_up()


# One place


def borrow(
    connection: Connection, device: DeviceId, agent: str, code: str, offered: Scope, given: Scope
) -> list[DeviceId]:
    """What is `given` may be less than was `offered`."""
    invitation = _open(connection, code, offered)
    hold(connection, [invitation.player])
    if not connection.execute(
        delete(invitations).where(invitations.c.code_hash == invitation.code_hash)
    ).rowcount:
        raise _used_up()
    borrower = identify(connection, device)
    note_device(connection, borrower, agent)
    own = loans.c.device == device
    connection.execute(delete(loans).where(own, loans.c.scope == given))
    row = {"device": device, "scope": given, "lender": invitation.player, "lent_at": time.time()}
    connection.execute(insert(loans), row)
    own &= loans.c.lender != THE_SITE
    latest = (
        select(loans.c.scope).where(own).order_by(loans.c.lent_at.desc()).limit(LOANS_KEPT).correlate(None)
    )
    connection.execute(delete(loans).where(own, loans.c.scope.not_in(latest)))
    _require_free_place(connection, ids_of(connection, invitation.player), wanted=0)
    return [device]


# The whole player


def holdings(connection: Connection, player_ids: PlayerIds) -> Holdings:
    played = select(func.count()).where(results.c.player.in_(player_ids))
    in_play = select(func.count()).select_from(places_in_play(player_ids).subquery())
    return Holdings(connection.scalar(played) or 0, connection.scalar(in_play) or 0)


def take(connection: Connection, device: DeviceId, agent: str, code: str) -> None:
    """The second device agrees. The first has yet to, since each gets all that the other has."""
    invitation = _open(connection, code, WHOLE_PLAYER)
    is_this = invitations.c.code_hash == invitation.code_hash
    is_free = func.coalesce(invitations.c.taker, device) == device
    if not connection.execute(update(invitations).where(is_this, is_free).values(taker=device)).rowcount:
        raise _used_up()
    taker = identify(connection, device)
    enrol(connection, [taker.player])
    note_device(connection, taker, agent)
    _require_joinable(connection, identify(connection, invitation.maker), taker)
    own = (invitations.c.maker == device) | (invitations.c.taker == device)
    connection.execute(delete(invitations).where(own, ~is_this, invitations.c.scope == WHOLE_PLAYER))


def confirm(
    connection: Connection, maker: DeviceId, taker: DeviceId, listeners: Sequence[PlayersJoined]
) -> list[DeviceId]:
    hold(connection, [each for device in (maker, taker) for each in identify(connection, device).ids])
    agreed = (invitations.c.maker == maker) & (invitations.c.taker == taker) & _is_live()
    if not connection.execute(delete(invitations).where(agreed)).rowcount:
        raise _used_up()
    first, second = identify(connection, maker), identify(connection, taker)
    _require_joinable(connection, first, second)
    connection.execute(update(players).where(players.c.same_as == second.player).values(same_as=first.player))
    both = first.ids + second.ids
    changed = [each.id for each in devices_of(connection, both)]
    _drop_doubles(connection, first.ids, second.ids)
    theirs = devices.c.player.in_(both)
    connection.execute(
        update(devices).where(theirs, devices.c.linked_at.is_(None)).values(linked_at=time.time())
    )
    for listener in listeners:
        listener(connection, both)
    return changed


def _drop_doubles(connection: Connection, first: PlayerIds, second: PlayerIds) -> None:
    """Nobody borrows from themselves, or has one seat of a match twice in their history."""
    whole = select(devices.c.secret_hash).where(devices.c.player.in_(first + second))
    connection.execute(delete(loans).where(loans.c.lender.in_(first + second), loans.c.device.in_(whole)))
    seats = (results.c.match_id, results.c.seat)
    in_both = tuple_(*seats).in_(select(*seats).where(results.c.player.in_(first)).correlate(None))
    connection.execute(delete(results).where(results.c.player.in_(second), in_both))


def _require_joinable(connection: Connection, one: Caller, other: Caller) -> None:
    if one.player == other.player:
        raise Refusal(
            "already_linked", "This device is that player already. Open the link on your other one."
        )
    listed = {each.id for caller in (one, other) for each in devices_of(connection, caller.ids)}
    _require_free_place(connection, one.ids, wanted=len(listed) - len(devices_of(connection, one.ids)))
    first, second = (
        places_in_play(each.ids).where(members.c.seat.is_not(None)).subquery() for each in (one, other)
    )
    if connection.scalar(select(first.c.id).join(second, first.c.id == second.c.id).limit(1)):
        raise Refusal(
            "same_match",
            "These two devices sit at one table, and would see each other’s cards. Finish there first.",
        )
