"""Finding the tournament that a request asks for, and who is calling."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, NamedTuple

from fastapi import Depends, Request

from app.errors import NotFound, TooMany
from app.rooms.keys import Caller
from app.features.tournaments.values import Tournament
from app.features.tournaments.actions import Act, Plan, new_tournament
from app.features.tournaments.state import TournamentState
from app.web.http.admission import has_place
from app.web.http.limits import address_of
from app.web.http.visits import tokens_of, visitor_of
from app.web.site import site_of


class TournamentVisit(NamedTuple):
    request: Request
    act: Act

    @property
    def path(self) -> str:
        return f"/t/{self.act.tournament.id}"

    async def change(self, action: Callable[..., Tournament], *args: object) -> TournamentState:
        change = site_of(self.request).tournaments.change
        return await change(self.act.tournament.id, self.act.tokens, lambda act: action(act, *args))

    async def start_round(self, number: int) -> TournamentState:
        site, address = site_of(self.request), address_of(self.request)
        admit = partial(site.limits.tables.count, address)
        return await site.tournaments.start_round(
            self.act.tournament.id, self.act.tokens, number, address, admit
        )


async def visit_as(
    request: Request, tournament_id: str, caller: Caller, most_age: float = 0
) -> TournamentVisit:
    """Misses are counted, as for rooms."""
    site, address = site_of(request), address_of(request)
    try:
        site.limits.misses.require_room(address)
    except TooMany:
        if not await has_place(request):
            raise
    try:
        state = await site.tournaments.open(tournament_id, most_age)
    except NotFound:
        site.limits.misses.count(address)
        raise
    return TournamentVisit(request, Act(state, await tokens_of(request, caller), site.settings))


async def _page_visit(request: Request, tournament_id: str) -> TournamentVisit:
    return await visit_as(request, tournament_id, await visitor_of(request))


async def _followers_visit(request: Request, tournament_id: str) -> TournamentVisit:
    most_age = site_of(request).settings.tournament_refresh
    return await visit_as(request, tournament_id, await visitor_of(request), most_age)


PageVisit = Annotated[TournamentVisit, Depends(_page_visit)]
FollowersVisit = Annotated[TournamentVisit, Depends(_followers_visit)]


async def make_tournament(request: Request, plan: Plan, organiser: str) -> Tournament:
    site = site_of(request)
    tournament = new_tournament(plan, organiser, site.settings)
    site.limits.tournaments.count(address_of(request))
    await site.tournaments.create(tournament)
    return tournament
