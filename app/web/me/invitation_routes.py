"""An invitation's pages: the one that shows its link, and the one that redeems it."""

from fastapi import Request, Response

from app.errors import NotAllowed
from app.players import invitations
from app.players.callers import Caller
from app.players.invitations import WHOLE_PLAYER
from app.players.tokens import handle_of
from app.store.values import Scope
from app.web.following.messages import Message, Reload
from app.web.following.stream import Stream
from app.web.http.bodies import FormFields
from app.web.http.door import ActingCaller, page_router
from app.web.http.limits import address_of
from app.web.me.inviting import agent_of, invite, link_devices, place_at, private_link
from app.web.rendering.pages import entry_page, redirect, unlisted
from app.web.site import site_of

router = page_router()

SECONDS_BETWEEN_LOOKS = 0.5


def _scope_named(request: Request, place: str) -> Scope:
    if place:
        place_at(request, Scope(place))
    return Scope(place)


def _scope_in_path(request: Request) -> Scope:
    parts = request.path_params
    return _scope_named(request, f"/{parts['prefix']}/{parts['place_id']}" if parts else "")


@router.post("/me/link")
async def make_link(request: Request, form: FormFields) -> Response:
    """For the `place` at that path, or without one for the whole player."""
    await invite(request, scope := _scope_named(request, form.get("place", "")))
    return redirect(request, f"/me/link?place={scope}" if scope else "/me/link")


@router.get("/me/link")
async def show_link(request: Request, caller: ActingCaller, place: str = "") -> Response:
    """The maker waits here until it is used. For a whole player both devices do, each for the other."""
    store, scope = site_of(request).store, _scope_named(request, place)
    invitation = await store.read(invitations.involving, caller.device, scope)
    if invitation is None:
        return redirect(request, scope or "/me/devices?link")
    if invitation.taker is None:
        return unlisted(
            entry_page(request, "me/link.html", scope=scope, private=private_link(request, invitation))
        )
    shown = entry_page(
        request,
        "me/agree.html",
        is_maker=caller.device == invitation.maker,
        newcomer=invitation.taker,
        own=await store.read(invitations.holdings, caller.ids),
    )
    return unlisted(shown)


@router.get("/me/link/news")
async def follow_link(request: Request, caller: ActingCaller, place: str = "", taker: str = "") -> Response:
    """The page is loaded again once the invitation is gone, or has another `taker` than it shows."""
    store, scope = site_of(request).store, _scope_named(request, place)

    async def look() -> list[Message]:
        invitation = await store.read(invitations.involving, caller.device, scope)
        is_as_shown = invitation and taker == (handle_of(invitation.taker) if invitation.taker else "")
        return [] if is_as_shown else [Reload()]

    return Stream(request, look, every=SECONDS_BETWEEN_LOOKS)


@router.post("/me/link/confirm")
async def confirm(request: Request, form: FormFields, caller: ActingCaller) -> Response:
    site = site_of(request)
    invitation = await site.store.read(invitations.involving, caller.device, WHOLE_PLAYER)
    if invitation and invitation.taker and handle_of(invitation.taker) == form.get("device"):
        await link_devices(site, caller.device, invitation.taker)
    return redirect(request, "/me/link")


@router.post("/me/link/cancel")
async def cancel(request: Request, form: FormFields, caller: ActingCaller) -> Response:
    store, scope = site_of(request).store, _scope_named(request, form.get("place", ""))
    if await store.read(invitations.involving, caller.device, scope):
        await store.write(invitations.withdraw, caller.device, scope)
    return redirect(request, scope or "/me/devices")


@router.get("/me/join")
@router.get("/{prefix}/{place_id}/device")
async def show_invitation(request: Request, caller: ActingCaller) -> Response:
    scope = _scope_in_path(request)
    own = None if scope else await site_of(request).store.read(invitations.holdings, caller.ids)
    return unlisted(entry_page(request, "me/join.html", scope=scope, own=own))


@router.post("/me/join")
@router.post("/{prefix}/{place_id}/device")
async def redeem(request: Request, form: FormFields, caller: ActingCaller) -> Response:
    site, scope, code = site_of(request), _scope_in_path(request), form.get("code", "")
    site.limits.misses.count(address_of(request))
    if scope:
        await _borrow(request, caller, scope, code)
    else:
        await site.store.write(invitations.take, caller.device, agent_of(request), code)
    return redirect(request, scope or "/me/link")


async def _borrow(request: Request, caller: Caller, scope: Scope, code: str) -> None:
    site, (kind, place_id) = site_of(request), place_at(request, scope)
    try:
        lender = await site.store.read(invitations.lender_behind, code, scope)
    except NotAllowed:
        if any(lent.startswith(scope) for lent in caller.lent):
            return  # most likely this very browser has just used it
        raise
    if caller.player not in lender:
        given = await kind.accept(request, caller, place_id, lender)
        await site.players.change(invitations.borrow, caller.device, agent_of(request), code, scope, given)
