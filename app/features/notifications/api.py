"""Notifications in the JSON API."""

from typing import Annotated

from fastapi import Request
from pydantic import Field
from typing_extensions import TypedDict

from app.errors import no_token
from app.features.notifications import queries
from app.features.notifications.service import Notifier
from app.players.callers import Caller
from app.players.tokens import handle_of
from app.web.api.router import api_router
from app.web.api.schemas import Body
from app.web.feature import provided, service_of
from app.web.http.door import caller_of
from app.web.http.limits import address_of
from app.web.http.links import site_address
from app.web.site import site_of

router = api_router()


class Keys(Body):
    p256dh: str = Field(max_length=200)
    auth: str = Field(max_length=200)


class PushSubscription(Body):
    endpoint: str
    keys: Keys


class PublicKey(TypedDict):
    key: str


class Subscribed(TypedDict):
    subscribed: bool


@router.get("/api/notifications/key")
async def public_key(notifier: Annotated[Notifier, provided(Notifier)]) -> PublicKey:
    """The site's public VAPID key, in base64url. It never changes."""
    return {"key": (await notifier.pusher()).public_key}


async def _known_caller(request: Request) -> Caller:
    if (caller := await caller_of(request)) is None:
        raise no_token()
    return caller


@router.post("/api/me/subscriptions", status_code=201)
async def subscribe(request: Request, body: PushSubscription) -> Subscribed:
    """Notifications are in the language of this request."""
    site, caller = site_of(request), await _known_caller(request)
    site.limits.rooms.count(address_of(request))
    await service_of(request, Notifier).subscribe(
        caller, body.endpoint, body.keys.p256dh, body.keys.auth, site_address(request, site.settings)
    )
    return {"subscribed": True}


@router.delete("/api/me/subscriptions")
async def unsubscribe(request: Request) -> Subscribed:
    """Ends all that were made with this token."""
    caller = await _known_caller(request)
    await site_of(request).store.write(queries.unsubscribe_device, handle_of(caller.device))
    return {"subscribed": False}
