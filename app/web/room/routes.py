"""A room's page. Fetching it changes nothing, so a chat app's preview takes no seat and is no viewer."""

from fastapi import APIRouter, Request, Response, WebSocket

from app.rooms import devices
from app.rooms.keys import new_token, token_hash
from app.web.identity import cookie_token, set_cookie
from app.web.intake import read_form
from app.web.links import qr_code, room_link
from app.web.pages.page import page, redirect
from app.web.presenters import PRESENTERS
from app.web.regions import render
from app.web.room.company import menu_region
from app.web.room.screen import screen_for
from app.web.room.socket import PageChannel
from app.web.site import open_room, site_of, visit
from app.web.sockets import serve_socket

router = APIRouter(include_in_schema=False)


@router.api_route("/r/{room_id}", methods=["GET", "HEAD"])
@router.api_route("/r/{room_id}/", methods=["GET", "HEAD"])
@router.api_route("/r/{room_id}/.", methods=["GET", "HEAD"])
async def room_page(request: Request, room_id: str) -> Response:
    live, caller = await visit(request, room_id, in_browser=True)
    if not request.scope["path"].endswith(f"/r/{live.id}"):
        return redirect(request, f"/r/{live.id}")
    big = "big" in request.query_params
    game, link = live.situation.game, room_link(request, live.settings, live.id)
    # A big screen is for the whole room to read, so it never shows the cards of whoever opened it.
    seen_by = None if big else caller
    screen = screen_for(live, seen_by, link)
    response = page(
        request,
        "room/page.html",
        game=game,
        stylesheet=PRESENTERS[game.id].stylesheet,
        room_id=live.id,
        link=link,
        big=big,
        screen=screen.whole(live),
        people=render(menu_region(live, live.situation.roster.by_token.get(seen_by))),
        position=screen.position,
    )
    response.headers["X-Robots-Tag"] = "noindex"
    # Given before anyone sits down, so that the page's socket already knows this browser.
    set_cookie(response, cookie_token(request) or new_token(), request, live.settings)
    return response


@router.websocket("/r/{room_id}/live")
async def live_page(socket: WebSocket, room_id: str) -> None:
    await serve_socket(socket, room_id, PageChannel)


@router.get("/r/{room_id}/rules")
async def room_rules(request: Request, room_id: str) -> Response:
    situation = (await open_room(request, room_id)).situation
    return page(request, "room/rules.html", game=situation.game, options=situation.options)


@router.get("/r/{room_id}/qr.svg")
async def room_qr_code(request: Request, room_id: str) -> Response:
    live = await open_room(request, room_id)
    svg = qr_code(room_link(request, live.settings, live.id).url)
    return Response(
        svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1), media_type="image/svg+xml"
    )


@router.get("/r/{room_id}/device")
async def device_page(request: Request, room_id: str) -> Response:
    """The code is in the link's fragment, which no server, log or preview is ever sent."""
    live = await open_room(request, room_id)
    return page(request, "room/device.html", room_id=live.id, game=live.situation.game)


@router.post("/r/{room_id}/device")
async def move_to_this_device(request: Request, room_id: str) -> Response:
    form, token = await read_form(request), cookie_token(request) or new_token()
    live = await open_room(request, room_id)
    await live.do(devices.redeem_code, token_hash(token), form.get("code", ""))
    response = redirect(request, f"/r/{live.id}")
    set_cookie(response, token, request, site_of(request).settings)
    return response
