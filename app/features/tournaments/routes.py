"""A tournament's page, and what entrants do there."""

from urllib.parse import urlencode

from fastapi import Request, Response
from markupsafe import Markup

from app.features.tournaments import actions
from app.features.tournaments.board import board, live_scores, viewing_of
from app.features.tournaments.visits import ActingVisit, TournamentVisit, Visit
from app.web.http.bodies import FormFields, whole_number
from app.web.http.door import page_router
from app.web.http.limits import address_of
from app.web.http.links import qr_file, shared_link
from app.web.http.refusals import status_of
from app.web.rendering.pages import entry_page, redirect, unlisted
from app.web.site import site_of
from engine.options import spelled
from engine.refusals import Refusal

router = page_router()


async def tournament_page(here: Visit, refusal: Refusal | None = None, typed_name: str = "") -> Response:
    site, state, viewing = site_of(here.request), here.act.state, viewing_of(here)
    scores = await live_scores(site, state)
    shown = entry_page(
        here.request,
        "features/tournaments/page.html",
        status=status_of(refusal) if refusal else 200,
        state=state,
        big=viewing.extent == "big",
        extent=viewing.extent,
        is_organiser=here.act.role.is_organiser,
        board=Markup("").join(board(site, state, scores, viewing, await here.briefing(state)).values()),
        link=shared_link(here.request, site.settings, here.path),
        rules_query=urlencode({name: spelled(value) for name, value in state.tournament.options.items()}),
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
