"""The API for the daily deal."""

from typing import Annotated

from fastapi import Request
from pydantic import Field
from typing_extensions import TypedDict

from app.features.daily import queries
from app.features.daily.service import DailyDeals
from app.web.api import schemas
from app.web.api.router import api_router, made
from app.web.feature import provided
from app.web.http.door import acting_caller
from app.web.http.limits import address_of
from app.web.site import site_of

router = api_router()

Deals = Annotated[DailyDeals, provided(DailyDeals)]


class NewTry(schemas.NewSeat):
    date: str | None = Field(
        None, description="The caller's own, as `2030-01-31`. Without it, the one in UTC."
    )


class DailyCounts(TypedDict):
    date: str
    counts: dict[str, int]


@router.post("/api/daily/{game}", status_code=201)
async def play_daily(request: Request, game: str, body: NewTry, deals: Deals) -> schemas.Made:
    """A started room with today's deal, and the caller in seat 0. On one day it is always the same room."""
    caller = await acting_caller(request)
    live = await deals.room_for(caller, body.name, deals.deal_of(game, body.date), address_of(request))
    live.count_present(live.state.visitor(caller), live.settings.request_presence)
    return made(request, f"/r/{live.id}")


@router.get("/api/daily/{game}")
async def daily_scores(request: Request, game: str, deals: Deals, date: str | None = None) -> DailyCounts:
    """How many have finished with each score, on that date or else on today's in UTC."""
    deal = deals.deal_of(game, date)
    found = await site_of(request).store.read(queries.counts, deal)
    return {"date": deal.day, "counts": {str(score): count for score, count in found.items()}}
