"""A member on a new browser asks, and their own other device or the owner answers."""

import unicodedata

from fastapi import Request, Response

from app.errors import NotAllowed
from app.features.groups.queries import claims, members
from app.features.groups.routes import group_page, join_page
from app.features.groups.service import Groups, GroupVisit, MembersVisit, Visit, visit
from app.features.groups.values import Claim
from app.players import invitations
from app.players.callers import Caller
from app.players.invitations import WHOLE_PLAYER
from app.rooms.names import read_name
from app.web.feature import service_of
from app.web.following.messages import Message, Reload
from app.web.following.stream import Stream
from app.web.http.bodies import FormFields
from app.web.http.door import ActingCaller, acting_caller, page_router
from app.web.me.inviting import agent_of, invite, link_devices
from app.web.rendering.pages import redirect
from engine.refusals import Refusal

router = page_router()


@router.post("/g/{group_id}/claim")
async def claim(request: Request, form: FormFields, here: GroupVisit) -> Response:
    """The new browser offers to be linked, as it would from its list of devices."""
    key, caller = form.get("key", ""), await acting_caller(request)
    try:
        here.require_key(key)
        name, offer = read_name(form.get("name", "")), await invite(request, WHOLE_PLAYER)
        await here._replace(ids=caller.ids).change(claims.make, name, key, offer.link.url.partition("#")[2])
    except Refusal as refusal:
        return await join_page(here, key, refusal, form.get("name", ""))
    return redirect(request, here.group.path_to_join if here.group.is_key(key) else here.group.path)


@router.post("/g/{group_id}/claim/withdraw")
async def withdraw(request: Request, form: FormFields, caller: ActingCaller, here: GroupVisit) -> Response:
    await here.change(claims.withdraw)
    await here.site.store.write(invitations.withdraw, caller.device, WHOLE_PLAYER)
    return redirect(
        request, here.group.path_to_join if here.group.is_key(form.get("key", "")) else here.group.path
    )


@router.get("/g/{group_id}/claim/news")
async def await_answer(request: Request, group_id: str, here: GroupVisit) -> Response:
    async def look() -> list[Message]:
        place = (await visit(request, group_id)).place
        asked = await here.site.store.read(claims.made_by, here.group.id, here.ids)
        return [] if asked and not place.member else [Reload()]

    return Stream(request, look, every=here.settings.group_refresh / 3)


@router.get("/g/{group_id}/claims/{member}")
async def show_claim(here: MembersVisit, member: int, caller: ActingCaller) -> Response:
    return await _answer_page(here, member, caller)


async def _answer_page(here: Visit, member: int, caller: Caller, refusal: Refusal | None = None) -> Response:
    read = here.site.store.read
    if all(each.member != member for each in await read(claims.to_answer, here.place)):
        return redirect(here.request, here.group.path)
    person, own = (
        await read(members.numbered, here.group.id, member),
        await read(invitations.holdings, caller.ids),
    )
    return group_page(here, "claim", refusal, person=person, own=own)


@router.post("/g/{group_id}/claims/{member}")
async def answer(
    request: Request, form: FormFields, here: MembersVisit, member: int, caller: ActingCaller
) -> Response:
    typed = "".join(unicodedata.normalize("NFKC", form.get("number", "")).split())
    service_of(request, Groups).guesses.count(caller.player)
    try:
        if "refuse" in form:
            await here.change(claims.refuse, member)
        elif member == here.place.require_member().number:
            await _link(
                here, caller, await here.site.store.read(claims.with_number, here.place, member, typed)
            )
        else:
            await here.change(claims.move_place, member, typed, here.settings)
    except Refusal as refusal:
        return await _answer_page(here, member, caller, refusal)
    return redirect(request, here.group.path)


async def _link(here: Visit, caller: Caller, claim: Claim) -> None:
    site = here.site
    try:
        await site.store.write(invitations.take, caller.device, agent_of(here.request), claim.code)
    except NotAllowed:
        raise Refusal(
            "claim_too_old", "That browser asked too long ago. Cancel there, and ask again."
        ) from None
    if invitation := await site.store.read(invitations.involving, caller.device, WHOLE_PLAYER):
        await link_devices(site, invitation.maker, caller.device)
    await site.store.write(claims.withdraw, here.group.id, (claim.player,))
