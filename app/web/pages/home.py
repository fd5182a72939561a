"""The pages on the way to a room."""

from typing import NamedTuple

from fastapi import APIRouter, Request, Response
from starlette.responses import PlainTextResponse

from app.rooms import lifecycle, seating
from app.rooms.draft import Draft
from app.rooms.errors import NotFound
from app.rooms.keys import new_token, token_hash
from app.rooms.live import report_fault
from app.rooms.situation import Situation
from app.store.loading import listed_matches, rooms_granted
from app.web.identity import cookie_token, set_cookie
from app.web.intake import read_form
from app.web.limits import address_of
from app.web.option_forms import read_options, read_timer
from app.web.pages.page import page, redirect
from app.web.site import open_room, site_of
from engine.catalog import GAMES, find_game
from engine.game import AnyGame
from engine.refusals import Refusal

router = APIRouter(include_in_schema=False)

ROOMS_SHOWN = 8
MATCHES_LISTED = 60
UNNAMED_PLAYER = "Player"


class OwnRoom(NamedTuple):
    id: str
    game: AnyGame
    players: tuple[str, ...]
    state: str
    your_turn: bool


@router.api_route("/", methods=["GET", "HEAD"])
async def home(request: Request) -> Response:
    site, token, own = site_of(request), cookie_token(request), []
    if token:
        for room_id in await site.store.read(rooms_granted, token_hash(token), ROOMS_SHOWN):
            try:
                own.append(_own_room((await site.rooms.open(room_id)).situation, token_hash(token)))
            except Exception as fault:
                # One room that will not open must not take the home page with it.
                if not isinstance(fault, Refusal):
                    report_fault(f"Room {room_id}", fault)
    return page(
        request, "home.html", games=GAMES.values(), own_rooms=sorted(own, key=lambda room: not room.your_turn)
    )


def _own_room(situation: Situation, caller: str) -> OwnRoom:
    roster, match = situation.roster, situation.playing
    awaited = situation.game.awaited(match.state) if match else ()
    your_turn = roster.seat_of(caller) in awaited
    if your_turn:
        state = "Your turn"
    elif awaited:
        state = f"{roster.names[awaited[0]]}’s turn"
    else:
        state = "In the lobby" if situation.room.status == "lobby" else "Finished"
    return OwnRoom(situation.room.id, situation.game, roster.names, state, your_turn)


def _game(game_id: str) -> AnyGame:
    if game_id not in GAMES:
        raise NotFound("not_found", "There is no such game here.")
    return GAMES[game_id]


@router.get("/new/{game_id}")
async def choose_rules(request: Request, game_id: str) -> Response:
    game = _game(game_id)
    return page(request, "new_room.html", game=game, options=game.options.read({}))


@router.post("/rooms")
async def make_room(request: Request) -> Response:
    """With `bots`, the match starts at once; and with `name` as well, the caller plays in it."""
    site, form = site_of(request), await read_form(request)
    game = find_game(form.get("game"))
    options, token = read_options(game, form), cookie_token(request) or new_token()
    host = token_hash(token)

    def set_up(draft: Draft) -> None:
        lifecycle.set_rules(draft, host, options, read_timer(form))
        if "bots" in form:
            if "name" in form:
                seating.sit(draft, host, form["name"] or UNNAMED_PLAYER)
            for level in form["bots"].split(","):
                seating.add_bot(draft, host, level)
            lifecycle.start(draft, host)
        site.limits.rooms.count(address_of(request))

    live = await site.rooms.create(lifecycle.new_room(game, options, host), set_up)
    response = redirect(request, f"/r/{live.id}")
    set_cookie(response, token, request, site.settings)
    return response


@router.get("/join")
async def join(request: Request, code: str = "") -> Response:
    return redirect(request, f"/r/{(await open_room(request, code)).id}")


@router.get("/watch")
async def watch(request: Request) -> Response:
    listed = await site_of(request).store.read(listed_matches, MATCHES_LISTED)
    return page(request, "watch.html", listed=listed, games=GAMES)


@router.api_route("/rules/{game_id}", methods=["GET", "HEAD"])
async def rules(request: Request, game_id: str) -> Response:
    return page(request, "rules.html", game=_game(game_id), games=GAMES.values(), options=None)


@router.api_route("/static/{version}/{name:path}", methods=["GET", "HEAD"])
async def static_file(request: Request, version: str, name: str) -> Response:
    return site_of(request).assets.response(version, name, request.headers.get("accept-encoding", ""))


@router.get("/favicon.ico")
async def favicon(request: Request) -> Response:
    return site_of(request).assets.response("", "icon.png", "")


@router.get("/robots.txt")
async def robots() -> Response:
    # Rooms say `noindex` themselves: forbidding them here would also stop chat apps' previews.
    return PlainTextResponse("User-agent: *\nDisallow: /api/\n")
