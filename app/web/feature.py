"""What a feature tells the core, in one value. The core names none of them."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar, cast

from fastapi import APIRouter, Depends
from markupsafe import Markup
from starlette.requests import HTTPConnection, Request

from app.players.callers import Caller, PlayerIds
from app.players.devices import DeviceSignedOut
from app.players.forgetting import PlayerForgotten
from app.players.invitations import PlayersJoined
from app.rooms.housekeeping import Expiry
from app.site_settings import SiteSettings
from app.store.saving import MatchEnded, RoomChanged
from app.store.values import PlayerId, Scope
from app.web.moderation import Reportable, Warden

if TYPE_CHECKING:
    from app.web.room.guide import Guide
    from app.web.site import Site

ServiceT = TypeVar("ServiceT")

# A part of one of the core's pages that needs to look something up first.
Panel: TypeAlias = Callable[[Request, Caller | None], Awaitable[Markup]]


class Lendable(NamedTuple):
    """A kind of place that can be lent to another device. Both are given its id, and may refuse."""

    holder: Callable[[HTTPConnection, Caller, str], Awaitable[PlayerId]]  # as whom the caller holds it
    # What the caller is to get from this lender.
    accept: Callable[[HTTPConnection, Caller, str, PlayerIds], Awaitable[Scope]]


@dataclass(frozen=True, kw_only=True)
class Feature:
    """Its links, and its words in a room, are the macros of `templates/features/NAME/slots.html`."""

    name: str
    settings: type[SiteSettings] | None = None
    routers: Sequence[APIRouter] = ()
    # Each is made once. One that is an asynchronous context manager is entered for as long as the site runs.
    services: Sequence[Callable[["Site"], object]] = ()

    slot_values: Callable[["Site"], Mapping[str, object]] | None = None  # for those macros to use
    panels: Mapping[str, Panel] = field(default_factory=dict)
    # The path of whatever of its own has this code, as typed on the home page.
    find_code: Callable[[HTTPConnection, str], Awaitable[str | None]] | None = None
    lendables: Mapping[str, Lendable] = field(default_factory=dict)  # by the first part of their paths
    reportables: Mapping[str, Reportable] = field(default_factory=dict)  # likewise
    warden: Callable[["Site"], Warden] | None = None
    # Given a path, whether its own checks take the place of the site's passcode for this caller.
    needs_no_pass: Callable[[HTTPConnection, str], Awaitable[bool]] | None = None

    room_kinds: Sequence[str] = ()
    guide: "Callable[[Site], Guide] | None" = None  # for those of its rooms that have a script
    expires_its_rooms: bool = False  # in its own sweep, where the core otherwise would
    # Given a secret's key and the id of its room, it refuses a caller who may not see the cards.
    guard_secret: Callable[[HTTPConnection, str, str | None], Awaitable[None]] | None = None
    # Run now and then, and after anyone is forgotten.
    sweep: Callable[["Site", Expiry], Awaitable[None]] | None = None

    # These run inside the transaction that causes them.
    match_ended: MatchEnded | None = None
    room_changed: RoomChanged | None = None
    device_signed_out: DeviceSignedOut | None = None
    players_joined: PlayersJoined | None = None
    player_forgotten: PlayerForgotten | None = None


def service_of(connection: HTTPConnection, kind: type[ServiceT]) -> ServiceT:
    return cast(ServiceT, connection.app.state.services[kind])


def provided(kind: type) -> Any:
    """For a route to ask for a service: `Annotated[Service, provided(Service)]`."""

    async def service(connection: HTTPConnection) -> object:
        return service_of(connection, kind)

    return Depends(service)
