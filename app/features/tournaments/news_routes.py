"""The streams that keep a tournament's page current, and call an entrant to their table."""

from fastapi import Request, Response

from app.errors import NotFound
from app.features.tournaments.board import board, edition, live_scores, viewing_of
from app.features.tournaments.state import TournamentState
from app.features.tournaments.visits import FollowersVisit, Visit
from app.web.following.messages import GoTo, Message, Over, Parts, Reload
from app.web.following.stream import Stream
from app.web.http.door import page_router
from app.web.site import site_of

router = page_router()


@router.get("/t/{tournament_id}/news")
async def news(request: Request, here: FollowersVisit, sat_at: str = "") -> Response:
    """The page's parts as they change, until the caller has a table other than the one that they `sat_at`."""
    site, viewing, seen = site_of(request), viewing_of(here), ""

    async def look() -> list[Message]:
        nonlocal seen
        try:
            state = await _recent(here)
        except NotFound:
            return [Reload()]  # the page itself says that it has gone
        if viewing.extent != "big" and (call := _call_to_table(here, state, sat_at)):
            return [call]
        scores, briefing = await live_scores(site, state), await here.briefing(state)
        if (latest := f"{edition(state, scores)} {briefing}") == seen:
            return []
        seen = latest
        await site.limits.pacer.wait(state.tournament.id)
        return [Parts(board(site, state, scores, viewing, briefing))]

    return Stream(request, look, every=here.act.settings.tournament_refresh)


@router.get("/t/{tournament_id}/seat")
async def next_seat(request: Request, here: FollowersVisit, sat_at: str = "") -> Response:
    """For a page that wants no news but the caller's new table. One `elsewhere` is told when to stop."""

    async def look() -> list[Message]:
        state = await _recent(here)
        if call := _call_to_table(here, state, sat_at):
            return [call]
        is_over = "elsewhere" in request.query_params and not state.awaits(state.role_of(here.act.caller))
        return [Over()] if is_over else []

    return Stream(request, look, every=here.act.settings.tournament_refresh)


async def _recent(here: Visit) -> TournamentState:
    state = await here.service.open(here.act.tournament.id, most_age=here.act.settings.tournament_refresh)
    return await here.service.attend(state, here.act.caller)


def _call_to_table(here: Visit, state: TournamentState, sat_at: str) -> GoTo | None:
    table = state.table_of(state.role_of(here.act.caller).entrant)
    if table is None or table.ending or table.room_id == sat_at:
        return None
    return GoTo(f"{site_of(here.request).settings.root}/r/{table.room_id}")
