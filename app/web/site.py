"""What every route needs, and the steps that they all begin with."""

from dataclasses import dataclass, field
from typing import NamedTuple, cast

from starlette.requests import HTTPConnection

from app.metrics import Metrics
from app.rooms.errors import NotAllowed, NotFound, Unidentified
from app.rooms.keys import Caller, token_hash
from app.rooms.live import LiveRoom
from app.rooms.registry import Rooms
from app.settings import Settings
from app.store.loading import is_granted_anywhere
from app.store.store import Store
from app.web.assets import Assets
from app.web.identity import bearer_token, cookie_token
from app.web.limits import Limits, address_of
from app.web.post import Post


@dataclass(frozen=True)
class Site:
    settings: Settings
    store: Store
    rooms: Rooms
    limits: Limits
    assets: Assets
    metrics: Metrics
    post: Post = field(default_factory=Post)


def site_of(connection: HTTPConnection) -> Site:
    return cast(Site, connection.app.state.site)


class Visit(NamedTuple):
    live: LiveRoom
    caller: Caller


async def open_room(connection: HTTPConnection, typed_id: str) -> LiveRoom:
    """Misses are counted, so that nobody finds a room by trying codes."""
    site, address = site_of(connection), address_of(connection)
    site.limits.misses.require_room(address)
    try:
        return await site.rooms.open(typed_id)
    except NotFound:
        site.limits.misses.count(address)
        raise


async def visit(connection: HTTPConnection, typed_id: str, *, in_browser: bool = False) -> Visit:
    """The room and who is calling. Only pages go by the cookie: the API wants the header."""
    live = await open_room(connection, typed_id)
    bearer = await known_bearer(connection, live)
    token = bearer or (cookie_token(connection) if in_browser else None)
    caller = token_hash(token) if token else None
    require_welcome(live, caller)
    if bearer and connection.scope["type"] == "http":
        live.count_present(caller, live.settings.request_presence)
        await live.welcome_back(caller)
    return Visit(live, caller)


def require_welcome(live: LiveRoom, caller: Caller) -> None:
    member = live.situation.roster.by_token.get(caller)
    if member and member.removed:
        raise NotAllowed("removed", "The host has removed you from this room.")


async def known_bearer(connection: HTTPConnection, live: LiveRoom | None = None) -> str | None:
    """The token in the Authorization header. One that another room gave out is a spectator's here."""
    token = bearer_token(connection)
    if token is None or (live and token_hash(token) in live.situation.roster.by_token):
        return token
    if not await site_of(connection).store.read(is_granted_anywhere, token_hash(token)):
        raise Unidentified("unknown_token", "This server does not know that token.")
    return token
