"""Linking a player's devices, signing them out, and being forgotten."""

import time
from typing import NamedTuple

from fastapi import APIRouter, Request, Response
from markupsafe import Markup

from app.rooms.keys import device_code_hash, device_number, new_token, token_hash
from app.store import linking
from app.store.devices import player_of
from app.web.http.bodies import FormFields
from app.web.http.tokens import BrowserToken
from app.web.http.limits import address_of
from app.web.http.links import qr_code, shared_link
from app.web.rendering.pages import entry_page, redirect, redirect_with_cookie, unlisted
from app.web.site import site_of

router = APIRouter(include_in_schema=False)


class Device(NamedTuple):
    id: str  # for forms
    number: str


def _device(caller: str) -> Device:
    return Device(caller[:16], device_number(caller))


def _code(token: str, expires_at: float) -> str:
    """It follows from its maker's token, so the page can show it again and the database need not hold it."""
    return token_hash(f"link {token} {expires_at:.3f}")[:32]


@router.get("/me/devices")
async def devices(request: Request, token: BrowserToken) -> Response:
    player = await site_of(request).store.read(player_of, token_hash(token))
    shown = entry_page(
        request,
        "me/devices.html",
        here=_device(token_hash(token)),
        linked=list(zip(map(_device, player.tokens), player.linked_at, strict=False)),
        after_link="link" in request.query_params,
        after_sign_out="signed-out" in request.query_params,
    )
    return unlisted(shown)


@router.post("/me/link")
async def make_link(request: Request, token: BrowserToken) -> Response:
    site = site_of(request)
    site.limits.rooms.count(address_of(request))
    expires_at = time.time() + site.settings.device_link_lifetime
    code_hash = device_code_hash(_code(token, expires_at))
    await site.store.write(linking.offer, token_hash(token), code_hash, expires_at)
    return redirect_with_cookie(request, "/me/link", token)


@router.get("/me/link")
async def link(request: Request, token: BrowserToken) -> Response:
    """Both devices wait here, each for the other."""
    site, caller = site_of(request), token_hash(token)
    offer = await site.store.read(linking.offer_involving, caller)
    if offer is None:
        return redirect(request, "/me/devices?link")
    if offer.taker is None:
        private = shared_link(request, site.settings, f"/me/join#{_code(token, offer.expires_at)}")
        seconds = site.settings.device_link_lifetime
        qr = Markup(qr_code(private.url))
        return unlisted(entry_page(request, "me/link.html", link=private, qr=qr, seconds=seconds))
    is_maker = caller == offer.maker
    shown = entry_page(
        request,
        "me/agree.html",
        is_maker=is_maker,
        newcomer=_device(offer.taker),
        own=await site.store.read(linking.holdings, caller),
    )
    return unlisted(shown)


@router.get("/me/join")
async def offer_to_join(request: Request, token: BrowserToken) -> Response:
    """The code is in the link's fragment, which no server, log or preview is ever sent."""
    own = await site_of(request).store.read(linking.holdings, token_hash(token))
    return unlisted(entry_page(request, "me/join.html", own=own))


@router.post("/me/join")
async def join(request: Request, form: FormFields, token: BrowserToken) -> Response:
    site = site_of(request)
    site.limits.misses.count(address_of(request))
    await site.store.write(linking.take, token_hash(token), device_code_hash(form.get("code", "")))
    return redirect_with_cookie(request, "/me/link", token)


@router.post("/me/link/confirm")
async def confirm(request: Request, form: FormFields, token: BrowserToken) -> Response:
    site, caller = site_of(request), token_hash(token)
    offer = await site.store.read(linking.offer_involving, caller)
    if offer and offer.taker and _device(offer.taker).id == form.get("device"):
        await site.rooms.catch_up(await site.store.write(linking.confirm, caller, offer.taker))
    return redirect(request, "/me/link")


@router.post("/me/link/cancel")
async def cancel(request: Request, token: BrowserToken) -> Response:
    site, caller = site_of(request), token_hash(token)
    if await site.store.read(linking.offer_involving, caller):
        await site.store.write(linking.withdraw, caller)
    return redirect(request, "/me/devices")


@router.post("/me/sign-out")
async def sign_out(request: Request, form: FormFields, token: BrowserToken) -> Response:
    site, caller = site_of(request), token_hash(token)
    tokens = (await site.store.read(player_of, caller)).tokens
    leaving = [each for each in tokens if _device(each).id == form.get("device")]
    if leaving and len(tokens) > 1:
        await site.rooms.catch_up(await site.store.write(linking.sign_out, caller, leaving))
        return redirect(request, "/me/devices?signed-out")
    return redirect(request, "/me/devices")


@router.post("/me/forget")
async def forget(request: Request, token: BrowserToken) -> Response:
    site = site_of(request)
    site.limits.rooms.count(address_of(request))
    await site.rooms.catch_up(await site.store.write(linking.forget, token_hash(token)))
    return redirect_with_cookie(request, "/me?forgotten", new_token())
