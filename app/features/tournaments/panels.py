"""A player's tournaments, on the core's pages."""

import time

from fastapi import Request
from markupsafe import Markup

from app.features.tournaments import people, queries
from app.players.callers import Caller
from app.web.rendering.pages import render
from app.web.site import site_of
from engine.catalog import GAMES

AT_HOME, ON_OWN_PAGE = 4, 20
AT_HOME_FOR = 12 * 60 * 60  # seconds since one last changed


async def _listed(
    request: Request, caller: Caller | None, since: float, most: int, has_title: bool
) -> Markup:
    if caller is None or not caller.is_known:
        return Markup()
    found = await site_of(request).store.read(queries.tournaments_of, caller, since, most)
    rows = [
        (each, GAMES[each.game], role)
        for each in found
        if (role := people.role_of(each, caller)) != people.Role()
    ]
    return render(request, "features/tournaments/list.html", rows=rows, has_title=has_title)


async def at_home(request: Request, caller: Caller | None) -> Markup:
    return await _listed(request, caller, time.time() - AT_HOME_FOR, AT_HOME, has_title=False)


async def on_own_page(request: Request, caller: Caller | None) -> Markup:
    return await _listed(request, caller, 0, ON_OWN_PAGE, has_title=True)


async def before_forgetting(request: Request, caller: Caller | None) -> Markup:
    """What would become of those that the player runs, and that have rounds to come."""
    found = (
        await site_of(request).store.read(queries.tournaments_of, caller, 0, ON_OWN_PAGE) if caller else []
    )
    rows = [
        (each, people.heir_of(each, caller.ids))
        for each in found
        if caller and each.organiser in caller.ids and each.round < each.rounds
    ]
    return render(request, "features/tournaments/forgetting.html", rows=rows, has_any=bool(found))
