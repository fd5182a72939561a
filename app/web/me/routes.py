"""A player's own page: their rooms in play, among what the features keep for them."""

from fastapi import Request, Response
from starlette.responses import JSONResponse

from app.web.http.bodies import whole_number
from app.web.http.door import AnyCaller, page_router
from app.web.me.rooms import own_rooms, waiting_for
from app.web.rendering.pages import entry_page, panels, redirect, unlisted
from app.web.site import site_of

router = page_router()

ROOMS_A_PAGE = 20


@router.get("/me")
async def own_page(request: Request, caller: AnyCaller, forgotten: str | None = None) -> Response:
    """`rooms` turns the page of the rooms. `forgotten` tells one forgetting from the next."""
    skipped = whole_number({"rooms": "0", **request.query_params}, "rooms")
    shown = entry_page(
        request,
        "me/page.html",
        own=await own_rooms(site_of(request), caller, skipped, ROOMS_A_PAGE),
        parts={name: await panels(request, name, caller) for name in ("me_summary", "me_current", "me_past")},
        has_borrowed=bool(caller and caller.borrowed),
        forgotten=forgotten is not None,
        **({"afresh": forgotten} if forgotten and not (caller and caller.is_known) else {}),
    )
    return unlisted(shown)


@router.get("/me/waiting")
async def count_waiting(request: Request, caller: AnyCaller) -> Response:
    """For the installed app's badge, and the way on from a table."""
    return JSONResponse({"waiting": len(await waiting_for(site_of(request), caller))})


@router.get("/me/next")
async def next_waiting(request: Request, caller: AnyCaller) -> Response:
    waiting = await waiting_for(site_of(request), caller)
    return redirect(request, f"/r/{waiting[0]}" if waiting else "/")
