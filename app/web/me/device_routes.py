"""A player's list of devices, signing one out, and being forgotten."""

import asyncio

from fastapi import Request, Response

from app.players import devices, forgetting
from app.players.tokens import new_token, short_number
from app.store.loading import latest_name
from app.web.http.bodies import FormFields
from app.web.http.door import ActingCaller, give_token, page_router
from app.web.me.device_names import name_of_agent
from app.web.me.inviting import agent_of
from app.web.rendering.pages import entry_page, panels, redirect, unlisted
from app.web.site import site_of

router = page_router()


@router.get("/me/devices")
async def list_devices(request: Request, caller: ActingCaller) -> Response:
    store = site_of(request).store
    listed = await store.read(devices.devices_of, caller.ids)
    if agent_of(request) and any(each.id == caller.device and not each.agent for each in listed):
        await store.write(devices.note_device, caller, agent_of(request))
        listed = await store.read(devices.devices_of, caller.ids)
    if not any(each.id == caller.device for each in listed):
        listed.insert(0, devices.Device(caller.device, agent_of(request), None))
    shown = entry_page(
        request,
        "me/devices.html",
        caller=caller,
        devices=listed,
        names=await asyncio.to_thread(
            lambda: [name_of_agent(each.agent) for each in listed if len(listed) > 1]
        ),
        consequences=await panels(request, "forgetting", caller),
        name=await store.read(latest_name, caller.ids) if "link" in request.query_params else "",
        after_link="link" in request.query_params,
        after_sign_out="signed-out" in request.query_params,
    )
    return unlisted(shown)


@router.post("/me/sign-out")
async def sign_out(request: Request, form: FormFields, caller: ActingCaller) -> Response:
    """The `device` loses all that it has of this player. Without one, the caller gives back its loans."""
    players, features = site_of(request).players, site_of(request).features.values()
    if "device" in form:
        listeners = [each.device_signed_out for each in features if each.device_signed_out]
        is_done = await players.change(devices.sign_out, caller.device, form["device"], listeners)
    else:
        is_done = await players.change(devices.give_back, caller.device)
    return redirect(request, "/me/devices" + "?signed-out" * is_done)


@router.post("/me/forget")
async def forget(request: Request, caller: ActingCaller) -> Response:
    """No limit stands in its way: it can be done only once for each thing that has passed one."""
    site = site_of(request)
    listeners = [each.player_forgotten for each in site.features.values() if each.player_forgotten]
    if caller.is_known and await site.players.change(forgetting.forget, caller.device, listeners):
        await site.housekeeping.after_forgetting()
    await site.passes.grant(newcomer := give_token(request, new_token()))
    return redirect(request, f"/me?forgotten={short_number(newcomer.device)}")
