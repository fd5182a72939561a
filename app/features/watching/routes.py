"""Finding a match to watch or a lobby to join, and Watch TV."""

from collections.abc import Sequence
from time import monotonic
from typing import NamedTuple

from fastapi import APIRouter, Request, Response
from markupsafe import Markup
from starlette.responses import HTMLResponse

from app.rooms.actions import seating
from app.rooms.keys import token_hash
from app.features.watching.listings import listings
from app.rooms.live import LiveRoom
from app.features.watching.tv import tune_in
from app.web.http.bodies import FormFields
from app.web.http.tokens import BrowserToken
from app.web.http.visits import OpenRoom
from app.web.language.words import LANGUAGE, _
from app.web.rendering.pages import entry_page, redirect, redirect_with_cookie
from app.web.rendering.templates import macro
from app.web.site import Site, site_of
from engine.game import AnyGame
from engine.refusals import Refusal

router = APIRouter(include_in_schema=False)


class Listed(NamedTuple):
    id: str
    game: AnyGame
    names: Sequence[str]
    watchers: int
    seats: int
    scores: Sequence[int] = ()
    progress: str = ""


def _listed(site: Site, live: LiveRoom) -> Listed:
    state = live.state
    listed = Listed(live.id, state.game, state.roster.names, live.presence.watchers, state.sizes[-1])
    if state.match is None:
        return listed
    summary = site.kits[state.game.id].summary(state.match, listed.names)
    return listed._replace(scores=summary.scores, progress=summary.progress)


async def _board(site: Site) -> Markup:
    matches, lobbies = ([_listed(site, live) for live in rooms] for rooms in await listings(site.rooms))
    board = Markup(macro("features/watching/listings.html", "listings")(site.settings.root, matches, lobbies))
    site.boards[LANGUAGE.get()] = (monotonic(), board)
    return board


@router.get("/watch")
async def watch(request: Request) -> Response:
    site = site_of(request)
    return entry_page(
        request, "features/watching/page.html", board=await _board(site), refresh=site.settings.watch_refresh
    )


@router.get("/watch/listings")
async def watch_again(request: Request) -> Response:
    """Every open page asks for this, so they share a recent one."""
    site = site_of(request)
    made_at, board = site.boards.get(LANGUAGE.get(), (None, ""))
    is_recent = made_at is not None and monotonic() < made_at + site.settings.watch_refresh / 2
    return HTMLResponse(board if is_recent else await _board(site), headers={"Cache-Control": "no-store"})


@router.post("/r/{room_id}/sit")
async def sit_down(request: Request, form: FormFields, token: BrowserToken, live: OpenRoom) -> Response:
    """Someone who is too late for a seat is told so by the room itself."""
    try:
        await live.do(seating.drop_in, token_hash(token), form.get("name") or _("Player"))
    except Refusal as refusal:
        if refusal.code not in ("room_full", "not_in_lobby"):
            raise
    return redirect_with_cookie(request, f"/r/{live.id}", token)


async def _on_tv(request: Request, watching: str = "") -> str:
    site = site_of(request)
    kit = next(kit for kit in site.kits.values() if kit.tv_bots)
    return (await tune_in(site.rooms, kit.game, kit.tv_bots, watching)).id


@router.get("/tv")
async def tv(request: Request) -> Response:
    return redirect(request, f"/r/{await _on_tv(request)}?tv{'&big' * ('big' in request.query_params)}")


@router.get("/tv/next")
async def next_on_tv(request: Request, watching: str = "") -> dict[str, str]:
    return {"room": await _on_tv(request, watching)}
