"""A player's matches, on their own page and as a file."""

from fastapi import Request, Response
from markupsafe import Markup
from starlette.responses import StreamingResponse

from app.features.history import queries
from app.features.history.paging import history_page, record_lines
from app.features.history.totals import totals_of
from app.players.callers import Caller
from app.web.http.door import AnyCaller, page_router
from app.web.http.limits import address_of
from app.web.http.records import attachment
from app.web.rendering.pages import render
from app.web.site import site_of
from engine.catalog import GAMES

router = page_router()


async def totals_panel(request: Request, caller: Caller | None) -> Markup:
    if caller is None or "before" in request.query_params:
        return Markup()
    totals = totals_of(await site_of(request).store.read(queries.totals, caller.ids))
    return render(request, "features/history/totals.html", totals=totals)


async def matches_panel(request: Request, caller: Caller | None) -> Markup:
    """`before` in the query turns its page."""
    history = await history_page(
        request, caller.ids if caller else (), request.query_params.get("before", "")
    )
    return render(request, "features/history/matches.html", games=GAMES, history=history)


@router.get("/me/matches.jsonl")
async def download(request: Request, caller: AnyCaller) -> Response:
    site_of(request).limits.downloads.count(address_of(request))
    lines = record_lines(request, caller.ids if caller else ())
    return StreamingResponse(lines, 200, attachment("my-matches.jsonl"), "application/jsonl")
