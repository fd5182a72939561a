"""The part of an ending that takes a moment to work out. A page asks for it once the ending is on show."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from fastapi import Request, Response

from app.errors import Busy
from app.rooms.actions.stepping_up import suggestion
from app.rooms.state import RoomState
from app.server.workers import FOR_A_VISITOR
from app.web.game_kit import Afterword
from app.web.http.door import page_router
from app.web.http.limits import address_of
from app.web.http.visits import RoomVisit
from app.web.rendering.pages import page
from app.web.site import site_of
from app.web.table.words import CUT_SHORT, Voice
from engine.entries import Move, Seat

router = page_router()


@router.get("/r/{room_id}/afterword")
async def afterword(request: Request, here: RoomVisit) -> Response:
    state, is_big = here.live.state, "big" in request.query_params
    match, headings, member = state.match, state.room.matches, state.roster.by_player.get(here.visitor)
    seat = member.seat if member and not is_big else None
    said = await _said(request, state, seat)
    log = match.log[: said.turning_point.at + 1] if match and said.turning_point else ()
    return page(
        request,
        "room/afterword.html",
        game=state.game,
        said=said,
        match_id=headings[-1].id if headings and not state.room.policy.script else None,
        moves=sum(isinstance(entry, Move) for entry in log),
        seat=seat,
        suggestion=None if seat is None else suggestion(state),
        room=state.room,
        people=len(state.roster.people),
        is_host=here.live.presence.is_host(member),
    )


async def _said(request: Request, state: RoomState, seat: Seat | None) -> Afterword:
    site, match, kept = site_of(request), state.match, state.per_match
    say = site.kits[state.game.id].afterword
    if not (match and say and (match.round_ended_at or state.ending)) or state.ending in CUT_SHORT:
        return Afterword()
    key = ("afterword", match.round_ended_at)

    async def work(job: Callable[..., Any], *args: object) -> Any:
        earlier: asyncio.Task[Any] | None = kept.get(key)
        if earlier is None or (earlier.done() and earlier.exception()):
            kept[key] = asyncio.create_task(site.workers.run(FOR_A_VISITOR, address_of(request), job, *args))
        return await asyncio.shield(kept[key])

    with suppress(Busy):
        return await say(match, Voice(state.roster.names, seat), work)
    return Afterword()
