"""A player's one list of devices, and the one way off it.

Each change returns the devices that have gained or lost something by it.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, TypeAlias

from sqlalchemy import Connection, delete, insert, select, update

from app.players.callers import Caller, PlayerIds, identify
from app.players.tokens import DeviceId, handle_of, new_player_id
from app.store.player_tables import devices, invitations, loans, players
from app.store.values import Scope

LONGEST_AGENT = 300

# Called with the handle of a device that was a whole player, in the transaction that signs it out.
DeviceSignedOut: TypeAlias = Callable[[Connection, str], None]


class Device(NamedTuple):
    id: DeviceId
    agent: str
    since: float | None
    scopes: tuple[Scope, ...] = ()  # all that it holds, the latest first, unless it is the whole player


def devices_of(connection: Connection, player_ids: PlayerIds) -> list[Device]:
    """The whole ones first. A player who has never made a link has none that is stored."""
    whole = select(devices.c.secret_hash, devices.c.agent, devices.c.linked_at)
    whole = whole.where(devices.c.player.in_(player_ids)).order_by(devices.c.linked_at, devices.c.secret_hash)
    lent = select(loans, devices.c.agent).join(devices, devices.c.secret_hash == loans.c.device)
    borrowed = defaultdict(list)
    for row in connection.execute(
        lent.where(loans.c.lender.in_(player_ids)).order_by(loans.c.lent_at.desc())
    ):
        borrowed[row.device].append(row)
    return [
        *(Device(*row) for row in connection.execute(whole)),
        *(
            Device(device, rows[0].agent, rows[0].lent_at, tuple(row.scope for row in rows))
            for device, rows in borrowed.items()
        ),
    ]


def borrowers(connection: Connection, scope: Scope) -> list[Device]:
    """The earliest first."""
    query = select(loans.c.device, devices.c.agent, loans.c.lent_at).join(
        devices, devices.c.secret_hash == loans.c.device
    )
    return [
        Device(*row)
        for row in connection.execute(query.where(loans.c.scope == scope).order_by(loans.c.lent_at))
    ]


def end_loan(connection: Connection, scope: Scope, handle: str) -> list[DeviceId]:
    found = [each.id for each in borrowers(connection, scope) if handle_of(each.id) == handle]
    connection.execute(delete(loans).where(loans.c.scope == scope, loans.c.device.in_(found)))
    return found


def note_device(connection: Connection, caller: Caller, agent: str) -> None:
    """Give the device its row, by which it is listed and named."""
    own = update(devices).where(devices.c.secret_hash == caller.device).values(agent=agent[:LONGEST_AGENT])
    if not connection.execute(own).rowcount:
        row = {"secret_hash": caller.device, "player": caller.player, "agent": agent[:LONGEST_AGENT]}
        connection.execute(insert(devices), row)


def hold(connection: Connection, player_ids: Collection[str]) -> None:
    """Keep other servers from changing who these players are until the transaction ends."""
    connection.execute(
        select(players.c.id).where(players.c.id.in_(player_ids)).order_by(players.c.id).with_for_update()
    )


def as_it_stands(connection: Connection, device: DeviceId) -> Caller:
    """The caller as they are now, and will be until the transaction ends."""
    hold(connection, identify(connection, device).ids)
    return identify(connection, device)


def sign_out(
    connection: Connection, by: DeviceId, handle: str, listeners: Sequence[DeviceSignedOut] = ()
) -> list[DeviceId]:
    """A player's last whole device stays, or nobody could reach what is theirs."""
    caller = as_it_stands(connection, by)
    listed = devices_of(connection, caller.ids)
    leaving = next((each for each in listed if handle_of(each.id) == handle), None)
    if leaving is None or (not leaving.scopes and sum(not each.scopes for each in listed) == 1):
        return []
    if not leaving.scopes:
        start_afresh(connection, leaving.id)
        for listener in listeners:
            listener(connection, handle)
    else:
        theirs = invitations.c.player.in_(caller.ids) & (invitations.c.maker == leaving.id)
        connection.execute(delete(invitations).where(theirs))
        connection.execute(delete(loans).where(loans.c.device == leaving.id, loans.c.lender.in_(caller.ids)))
    return [leaving.id]


def give_back(connection: Connection, device: DeviceId) -> list[DeviceId]:
    """The device gives up all that it has been lent, and keeps what is its own."""
    own = identify(connection, device).ids
    connection.execute(
        delete(invitations).where(invitations.c.maker == device, invitations.c.player.not_in(own))
    )
    return [device] if connection.execute(delete(loans).where(loans.c.device == device)).rowcount else []


def start_afresh(connection: Connection, device: DeviceId) -> None:
    """The token stands for a new player from now on, who has nothing."""
    connection.execute(delete(loans).where(loans.c.device == device))
    connection.execute(
        delete(invitations).where((invitations.c.maker == device) | (invitations.c.taker == device))
    )
    connection.execute(delete(devices).where(devices.c.secret_hash == device))
    row = {"secret_hash": device, "player": new_player_id(), "agent": "", "signed_out_at": time.time()}
    connection.execute(insert(devices), row)
