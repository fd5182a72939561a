"""Making an invitation, for any scope, and a seat in a room as the core's own kind of place."""

import re
from typing import NamedTuple

from markupsafe import Markup
from starlette.requests import HTTPConnection

from app.errors import NotAllowed, nothing_here
from app.players import invitations
from app.players.callers import Caller, PlayerIds
from app.players.invitations import WHOLE_PLAYER, Invitation
from app.players.tokens import DeviceId
from app.rooms.actions import departures
from app.store.loading import rooms_with
from app.store.values import PlayerId, Scope, scope_of_room
from app.web.feature import Lendable
from app.web.http.door import acting_caller, acting_token
from app.web.http.limits import address_of
from app.web.http.links import Link, qr_code, shared_link
from app.web.http.visits import open_room
from app.web.site import Site, site_of
from engine.refusals import Refusal

_SCOPE = re.compile(r"/([a-z]+)/([a-z0-9]{1,40})")


class PrivateLink(NamedTuple):
    link: Link
    qr: Markup
    seconds: float


def agent_of(connection: HTTPConnection) -> str:
    return connection.headers.get("user-agent", "")


def already_there() -> Refusal:
    return Refusal("already_seated", "This browser already has its own place there. Use another one.")


async def _seat_holder(connection: HTTPConnection, caller: Caller, room_id: str) -> PlayerId:
    state = (await open_room(connection, room_id)).state
    if not state.roster.has_place(visitor := state.visitor(caller)):
        raise NotAllowed("not_seated", "You have no seat at this table, so you can only watch.")
    return visitor


async def _accept_seat(connection: HTTPConnection, caller: Caller, room_id: str, _lender: PlayerIds) -> Scope:
    live = await open_room(connection, room_id)
    if any(member.has_place for member in live.state.roster.members_among(caller.ids)):
        raise already_there()
    await live.do(departures.stop_asking, caller.ids)
    return scope_of_room(live.id)


_SEAT = Lendable(_seat_holder, _accept_seat)


def place_at(connection: HTTPConnection, scope: Scope) -> tuple[Lendable, str]:
    """Its kind and its id. Raises `NotFound`."""
    features = site_of(connection).features.values()
    kinds = {"r": _SEAT} | {prefix: kind for each in features for prefix, kind in each.lendables.items()}
    if not (parts := _SCOPE.fullmatch(scope)) or parts[1] not in kinds:
        raise nothing_here()
    return kinds[parts[1]], parts[2]


async def invite(connection: HTTPConnection, scope: Scope) -> PrivateLink:
    site, caller = site_of(connection), await acting_caller(connection)
    if scope == WHOLE_PLAYER:
        site.limits.rooms.count(address_of(connection))
        player = caller.player
    else:
        site.limits.chats.count(caller.device)
        kind, place_id = place_at(connection, scope)
        player = await kind.holder(connection, caller, place_id)
    token, seconds = acting_token(connection), site.settings.device_link_lifetime
    invitation = invitations.new_invitation(token, caller.device, player, scope, seconds)
    await site.store.write(invitations.offer, invitation, agent_of(connection))
    return private_link(connection, invitation)


def private_link(connection: HTTPConnection, invitation: Invitation) -> PrivateLink:
    """For its maker. The code is in the fragment, which no server, log or preview is ever sent."""
    settings, code = site_of(connection).settings, invitation.code(acting_token(connection))
    path = f"{invitation.scope}/device" if invitation.scope else "/me/join"
    link = shared_link(connection, settings, f"{path}#{code}")
    return PrivateLink(link, Markup(qr_code(link.url)), settings.device_link_lifetime)


async def link_devices(site: Site, maker: DeviceId, taker: DeviceId) -> None:
    """Both have agreed to be one player."""
    listeners = [each.players_joined for each in site.features.values() if each.players_joined]
    await site.players.change(invitations.confirm, maker, taker, listeners)
    both = (await site.players.identify(maker)).ids
    # Any that a crash leaves out are put right by the player's next visit.
    await site.rooms.do_in_each(await site.store.read(rooms_with, both, 2), departures.become_one, both)
