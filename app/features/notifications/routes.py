"""What the pages ask of notifications. The API ignores cookies, so they have routes of their own."""

import time

from fastapi import Request, Response
from starlette.responses import JSONResponse

from app.errors import NotAllowed
from app.features.notifications import api, queries
from app.features.notifications.occasions import Call
from app.rooms.actions.over_days import seconds_a_turn
from app.web.http.bodies import FormFields, as_model, whole_number
from app.web.http.door import page_router
from app.web.http.visits import RoomVisit
from app.web.site import site_of

router = page_router()

REMINDERS_A_DAY = 2


@router.get("/notifications.js")
async def service_worker(request: Request) -> Response:
    """A worker's scope is the folder of its address, which must not change from release to release."""
    return await site_of(request).assets.response(request, "", "features/notifications/worker.js")


@router.post("/me/notifications")
async def turn_on(request: Request, form: FormFields) -> Response:
    sent = as_model({"endpoint": form.get("endpoint"), "keys": form}, api.PushSubscription)
    return JSONResponse(await api.subscribe(request, sent))


@router.post("/me/notifications/off")
async def turn_off(request: Request) -> Response:
    return JSONResponse(await api.unsubscribe(request))


@router.post("/r/{room_id}/remind")
async def remind(request: Request, form: FormFields, here: RoomVisit) -> Response:
    """If no notification was `sent`, the page offers to share the link instead."""
    site, state, now = site_of(request), here.live.state, time.time()
    sender, member = (
        state.roster.by_player.get(here.visitor),
        state.roster.by_id.get(whole_number(form, "member")),
    )
    if sender is None or sender.seat is None:
        raise NotAllowed("not_seated", "You have no seat at this table, so you can only watch.")
    site.limits.chats.count(here.visitor)
    if sender.muted or not (member and member.player and member.id in state.room.waits_for):
        return JSONResponse({"sent": False})
    call = Call(member.player, "reminder", str(state.room.waiting_since), now)
    since = now - seconds_a_turn(1, site.settings)
    sent = await site.store.write(queries.remind, state.room.id, member.id, call, since, REMINDERS_A_DAY)
    return JSONResponse({"sent": sent})
