"""The daily deal's page."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from fastapi import APIRouter, Request, Response

from app.errors import Busy, NotFound
from app.features.daily.service import run_of_days, today
from app.rooms.keys import token_hash
from app.store import daily
from app.store.values import MatchHeading
from app.web.daily.starting import daily_rules, start_daily
from app.web.http.bodies import FormFields
from app.web.http.tokens import BrowserToken
from app.web.http.limits import address_of
from app.web.http.links import shared_link
from app.web.http.visits import visitor_of
from app.web.language.words import _
from app.web.rendering.pages import entry_page, redirect_with_cookie
from app.web.site import site_of
from engine.game import AnyGame

router = APIRouter(include_in_schema=False)


class Deal(NamedTuple):
    """One game's, as it stands for the visitor."""

    game: AnyGame
    counts: Mapping[int, int]  # how many finished with each score
    run: int = 0
    own: daily.Try | None = None
    match: MatchHeading | None = None  # unless its room has been deleted
    bots_score: int | None = None

    @property
    def finishers(self) -> int:
        return sum(self.counts.values())

    def place_of(self, score: int) -> int:
        return 1 + sum(count for other, count in self.counts.items() if other > score)


@router.get("/daily")
async def daily_page(request: Request, day: date | None = None) -> Response:
    """`day` is for a match that ran past midnight."""
    site, caller = site_of(request), await visitor_of(request)
    shown = min(day.isoformat(), today()) if day else today()
    return entry_page(
        request,
        "features/daily/page.html",
        day=date.fromisoformat(shown),
        is_today=shown == today(),
        deals=[await _deal(request, kit.game, shown, caller) for kit in site.kits.values() if kit.daily],
        link=shared_link(request, site.settings, "/daily").url,
    )


async def _deal(request: Request, game: AnyGame, day: str, caller: str | None) -> Deal:
    site = site_of(request)
    deal = Deal(game, await site.store.read(daily.counts, game.id, day))
    if caller is None:
        return deal
    own = await site.store.read(daily.try_of, caller, game.id, day)
    deal = deal._replace(
        run=run_of_days(await site.store.read(daily.days_played, caller, game.id), day), own=own
    )
    if own:
        with suppress(NotFound):
            deal = deal._replace(match=(await site.rooms.open(own.room_id)).state.room.matches[0])
    if own and own.score is not None:
        with suppress(Busy):
            score = await site.daily.hard_bots_score(
                address_of(request), game, daily_rules(request, game.id), day
            )
            deal = deal._replace(bots_score=score)
    return deal


@router.post("/daily/{game_id}")
async def play(request: Request, game_id: str, form: FormFields, token: BrowserToken) -> Response:
    live = await start_daily(request, game_id, token_hash(token), form.get("name") or _("Player"))
    return redirect_with_cookie(
        request, f"/r/{live.id}" if live.state.playing else f"/daily#{game_id}", token
    )
