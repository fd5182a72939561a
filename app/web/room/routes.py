"""A room's page. Fetching it changes nothing, so a chat app's preview takes no seat and is no viewer."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, Request, Response, WebSocket

from app.errors import Busy
from app.web.http.door import page_router
from app.web.http.links import qr_file, room_link
from app.web.http.visits import OpenRoom, RoomVisit
from app.web.push.sockets import serve_socket
from app.web.rendering.pages import entry_page, page, redirect, unlisted
from app.web.room import afterword
from app.web.room.kinds import kind_of
from app.web.room.menu import menu_region
from app.web.room.screen import page_viewer, screen_for
from app.web.room.socket import PageChannel
from app.web.site import site_of

router, socket_router = page_router(), APIRouter()
router.include_router(afterword.router)


@router.get("/r/{room_id}")
@router.get("/r/{room_id}/")
@router.get("/r/{room_id}/.")
async def room_page(request: Request, here: RoomVisit) -> Response:
    (live, visitor), big = here, "big" in request.query_params
    if not request.scope["path"].endswith(f"/r/{live.id}"):
        return redirect(request, f"/r/{live.id}{'?big' * big}")
    game, link = live.state.game, room_link(request, live.settings, live.id)
    if big or live.state.roster.seat_of(visitor) is None:
        with suppress(TimeoutError, Busy):
            await asyncio.wait_for(live.outlook(), live.settings.outlook_wait)
    site = site_of(request)
    viewer, kit, match = (
        page_viewer(live, visitor, big, site.slots),
        site.kit_of(live.state),
        live.state.playing,
    )
    screen = screen_for(live, kit, viewer, link)
    is_late = match is not None and screen.frame.reader.in_gallery and match.latest_move_at > 0
    response = entry_page(
        request,
        "room/page.html",
        game=game,
        room_id=live.id,
        link=link,
        big=big,
        query=request.query_params,
        kind=kind_of(live.state.room, site.slots),
        arrival=kit.summary(match, live.state.roster.names).sentence if match and is_late else "",
        screen=screen.whole(live),
        people=menu_region(live, viewer.member, site.slots, kit).html(),
        position=screen.position,
    )
    return unlisted(response)


@socket_router.websocket("/r/{room_id}/live")
async def live_page(socket: WebSocket, room_id: str) -> None:
    await serve_socket(socket, room_id, PageChannel)


@router.get("/r/{room_id}/rules")
async def room_rules(request: Request, live: OpenRoom) -> Response:
    return page(
        request, "room/rules.html", game=live.state.game, options=live.state.options, room=live.state.room
    )


@router.get("/r/{room_id}/qr.svg")
async def room_qr_code(request: Request, live: OpenRoom) -> Response:
    return Response(qr_file(room_link(request, live.settings, live.id).url), media_type="image/svg+xml")
