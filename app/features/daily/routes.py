"""The daily deal's page."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from fastapi import Request, Response

from app.errors import Busy
from app.features.daily import queries, rules
from app.features.daily.api import Deals
from app.features.daily.rules import Deal, run_of_days
from app.features.daily.service import DailyDeals
from app.players.callers import Caller
from app.store.values import MatchHeading
from app.web.http.bodies import FormFields
from app.web.http.door import ActingCaller, AnyCaller, page_router
from app.web.http.limits import address_of
from app.web.http.links import shared_link
from app.web.pages.names import remembered_name
from app.web.rendering.pages import entry_page, redirect
from app.web.site import site_of
from engine.game import AnyGame

router = page_router()


class Progress(NamedTuple):
    """How far a visitor has got with one game's deal, and how the others did."""

    game: AnyGame
    counts: Mapping[int, int]  # how many finished with each score
    run: int = 0
    own: queries.Try | None = None
    match: MatchHeading | None = None
    bots_score: int | None = None

    @property
    def finishers(self) -> int:
        return sum(self.counts.values())

    def place_of(self, score: int) -> int:
        return 1 + sum(count for other, count in self.counts.items() if other > score)


@router.get("/daily")
async def daily_page(
    request: Request, caller: AnyCaller, deals: Deals, day: str = "", today: str = ""
) -> Response:
    """`day` is for a match that ran past midnight. The page's script gives the reader's `today`."""
    site = site_of(request)
    shown = min(rules.read_day(day or today), rules.days_in_progress()[1])
    return entry_page(
        request,
        "features/daily/page.html",
        day=date.fromisoformat(shown),
        is_today=rules.is_today_somewhere(shown),
        is_chosen=bool(day),
        deals=[await _progress(request, deals, Deal(game_id, shown), caller) for game_id in deals.rules],
        link=shared_link(request, site.settings, "/daily").url,
    )


async def _progress(request: Request, deals: DailyDeals, deal: Deal, caller: Caller | None) -> Progress:
    site = site_of(request)
    progress = Progress(site.game_at(deal.game), await site.store.read(queries.counts, deal))
    if caller is None:
        return progress
    own, played = (
        await deals.try_of(caller, deal),
        await site.store.read(queries.days_played, caller, deal.game),
    )
    match = await site.store.read(queries.match_of, own.room_id) if own else None
    progress = progress._replace(run=run_of_days(played, deal.day), own=own, match=match)
    if own and own.score is not None:
        with suppress(Busy):
            progress = progress._replace(bots_score=await deals.hard_bots_score(address_of(request), deal))
    return progress


@router.post("/daily/{game_id}")
async def play(
    request: Request, game_id: str, form: FormFields, caller: ActingCaller, deals: Deals
) -> Response:
    live = await deals.room_for(
        caller, remembered_name(form, caller), deals.deal_of(game_id, form.get("date")), address_of(request)
    )
    return redirect(request, f"/r/{live.id}" if live.state.playing else f"/daily#{game_id}")
