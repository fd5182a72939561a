"""My matches."""

from fastapi import APIRouter, Request, Response
from starlette.responses import StreamingResponse

from app.store.devices import player_of
from app.store.results import totals
from app.web.http.bodies import whole_number
from app.web.http.limits import address_of
from app.web.http.records import attachment
from app.web.http.visits import visitor_of
from app.features.history.paging import history_page, record_lines
from app.web.me.rooms import own_rooms
from app.features.history.totals import totals_of
from app.web.rendering.pages import entry_page, unlisted
from app.web.site import site_of
from engine.catalog import GAMES

router = APIRouter(include_in_schema=False)

ROOMS_A_PAGE = 20
# Forgotten players' daily scores are kept under an empty name, which no caller may be mistaken for.
NOBODY = "nobody"


@router.get("/me")
async def my_matches(request: Request, before: str = "") -> Response:
    """`before` turns the page of the matches, and `rooms` that of the rooms."""
    site, caller = site_of(request), await visitor_of(request) or NOBODY
    skipped = whole_number({"rooms": "0", **request.query_params}, "rooms")
    player = await site.store.read(player_of, caller)
    shown = entry_page(
        request,
        "features/history/matches.html",
        games=GAMES,
        own=None if before else await own_rooms(site, caller, skipped, ROOMS_A_PAGE),
        totals=None if before else totals_of(await site.store.read(totals, player.id)),
        history=await history_page(request, caller, before),
        forgotten="forgotten" in request.query_params,
    )
    return unlisted(shown)


@router.get("/me/matches.jsonl")
async def download(request: Request) -> Response:
    site_of(request).limits.downloads.count(address_of(request))
    lines = record_lines(request, await visitor_of(request) or NOBODY)
    return StreamingResponse(lines, 200, attachment("my-matches.jsonl"), "application/jsonl")
