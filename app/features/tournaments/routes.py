"""A tournament's page, which follows it, and what entrants do there."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from time import monotonic

from fastapi import Request, Response
from starlette.responses import HTMLResponse

from app.features.tournaments import actions
from app.features.tournaments.board import Viewing, board, edition, live_scores
from app.features.tournaments.state import TournamentState
from app.features.tournaments.visits import ActingVisit, FollowersVisit, TournamentVisit, Visit
from app.web.http.admission import require_still_there
from app.web.http.bodies import FormFields, whole_number
from app.web.http.door import page_router
from app.web.http.limits import address_of
from app.web.http.links import qr_file, shared_link
from app.web.http.refusals import status_of
from app.web.rendering.pages import entry_page, redirect, unlisted
from app.web.site import site_of
from engine.refusals import Refusal

router = page_router()

# A request for news is answered after this many looks, also if there is none. Proxies allow a minute or so.
MOST_LOOKS = 30


def _viewing(here: Visit) -> Viewing:
    query = here.request.query_params
    return Viewing(here.act.caller, "big" if "big" in query else "all" if "all" in query else "brief")


async def tournament_page(here: Visit, refusal: Refusal | None = None, typed_name: str = "") -> Response:
    site, state, viewing = site_of(here.request), here.act.state, _viewing(here)
    scores = await live_scores(site, state)
    shown = entry_page(
        here.request,
        "features/tournaments/page.html",
        status=status_of(refusal) if refusal else 200,
        state=state,
        big=viewing.extent == "big",
        extent=viewing.extent,
        is_organiser=here.act.role.is_organiser,
        board=board(site, state, scores, viewing),
        edition=edition(state, scores),
        link=shared_link(here.request, site.settings, here.path),
        refusal=refusal,
        typed_name=typed_name,
    )
    return unlisted(shown)


@router.get("/t/{tournament_id}")
@router.get("/t/{tournament_id}/")
@router.get("/t/{tournament_id}/.")
async def show(request: Request, here: TournamentVisit) -> Response:
    """`big` is for a projector, and `all` has every entrant and table."""
    if not request.scope["path"].endswith(here.path):
        return redirect(request, here.path)
    return await tournament_page(here)


async def _looks(here: Visit) -> AsyncGenerator[TournamentState, None]:
    """The tournament now, and again after each pause."""
    site, state = site_of(here.request), here.act.state
    pause = here.act.settings.tournament_refresh
    ends_at = monotonic() + MOST_LOOKS * min(pause, 1)
    with site.limits.waiting_request(address_of(here.request)):
        while True:
            yield state
            if monotonic() > ends_at:
                return
            await asyncio.sleep(pause)
            require_still_there(here.request)
            state = await here.service.open(state.tournament.id, most_age=pause)


@router.get("/t/{tournament_id}/news")
async def news(request: Request, here: FollowersVisit, seen: str = "", sat_at: str = "") -> Response:
    """The page's parts, once they differ from the edition that was `seen`; or the caller's new table."""
    site, viewing = site_of(request), _viewing(here)
    async with aclosing(_looks(here)) as looks:
        async for state in looks:
            if viewing.extent != "big" and (called := _call_to_table(here, state, sat_at)):
                return called
            scores = await live_scores(site, state)
            if (latest := edition(state, scores)) != seen:
                await site.limits.pacer.wait(state.tournament.id)
                return HTMLResponse(board(site, state, scores, viewing), headers={"X-Edition": latest})
    return Response(status_code=204)


@router.get("/t/{tournament_id}/seat")
async def next_seat(request: Request, here: FollowersVisit, sat_at: str = "") -> Response:
    """For a page that wants no news but the caller's new table. One `elsewhere` is told when to stop."""
    async with aclosing(_looks(here)) as looks:
        async for state in looks:
            if called := _call_to_table(here, state, sat_at):
                return called
            if "elsewhere" in request.query_params and not state.awaits(state.role_of(here.act.caller)):
                return Response(status_code=204, headers={"X-Over": "true"})
    return Response(status_code=204)


def _call_to_table(here: Visit, state: TournamentState, sat_at: str) -> Response | None:
    table = state.table_of(state.role_of(here.act.caller).entrant)
    if table is None or table.ending or table.room_id == sat_at:
        return None
    return Response(status_code=204, headers={"X-Table": table.room_id})


@router.get("/t/{tournament_id}/qr.svg")
async def qr_code(request: Request, here: TournamentVisit) -> Response:
    return Response(
        qr_file(shared_link(request, here.act.settings, here.path).url), media_type="image/svg+xml"
    )


@router.post("/t/{tournament_id}/enter")
async def enter(request: Request, here: ActingVisit, form: FormFields) -> Response:
    try:
        await here.change(actions.enter, form.get("name", ""))
    except Refusal as refusal:
        return await tournament_page(here, refusal, form.get("name", ""))
    return redirect(request, here.path)


@router.post("/t/{tournament_id}/leave")
async def leave(request: Request, here: TournamentVisit) -> Response:
    if (entrant := here.act.role.entrant) is not None:
        await here.change(actions.withdraw, entrant)
    return redirect(request, here.path)


@router.get("/t/{tournament_id}/claim")
async def offer_claim(request: Request, here: TournamentVisit) -> Response:
    return unlisted(
        entry_page(
            request, "features/tournaments/claim.html", state=here.act.state, own=here.act.role.entrant
        )
    )


@router.post("/t/{tournament_id}/claim")
async def claim(request: Request, here: ActingVisit, form: FormFields) -> Response:
    """Without an `entrant`, the claim is dropped."""
    site_of(request).limits.chats.count(address_of(request))
    if "entrant" in form:
        await here.change(actions.claim, whole_number(form, "entrant"))
    else:
        await here.change(actions.drop_claim)
    return redirect(request, here.path)
