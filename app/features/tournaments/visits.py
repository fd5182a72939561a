"""Finding the tournament that a request asks for."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, NamedTuple

from fastapi import Depends, Request
from starlette.requests import HTTPConnection

from app.errors import NotAllowed, NotFound
from app.features.tournaments.actions import Act
from app.features.tournaments.people import entrants_among
from app.features.tournaments.service import Briefing, Tournaments
from app.features.tournaments.state import TournamentState
from app.features.tournaments.values import Tournament, organisers_scope, scope_of
from app.players.callers import Caller, PlayerIds
from app.store.values import PlayerId, Scope
from app.web.feature import Lendable, provided, service_of
from app.web.http.door import ActingCaller, AnyCaller
from app.web.http.limits import address_of
from app.web.http.visits import counting_misses
from app.web.me.inviting import already_there

Service = Annotated[Tournaments, provided(Tournaments)]


class Visit(NamedTuple):
    request: Request
    service: Tournaments
    act: Act

    @property
    def path(self) -> str:
        return scope_of(self.act.tournament.id)

    async def change(self, action: Callable[..., Tournament], *args: object) -> TournamentState:
        return await self.service.change(
            self.act.tournament.id, self.act.caller, lambda act: action(act, *args)
        )

    async def briefing(self, state: TournamentState) -> Briefing:
        return await self.service.briefing(self.act._replace(state=state), address_of(self.request))

    async def start_round(self, number: int) -> TournamentState:
        return await self.service.start_round(
            self.act.tournament.id, self.act.caller, number, address_of(self.request)
        )


async def _open(connection: HTTPConnection, tournament_id: str, most_age: float = 0) -> TournamentState:
    async with counting_misses(connection):
        return await service_of(connection, Tournaments).open(tournament_id, most_age)


async def visit(request: Request, tournament_id: str, caller: AnyCaller, service: Service) -> Visit:
    state = await service.attend(await _open(request, tournament_id), caller)
    return Visit(request, service, Act(state, caller, service.settings))


async def _acting_visit(
    request: Request, tournament_id: str, caller: ActingCaller, service: Service
) -> Visit:
    return await visit(request, tournament_id, caller, service)


async def _followers_visit(
    request: Request, tournament_id: str, caller: AnyCaller, service: Service
) -> Visit:
    state = await _open(request, tournament_id, service.settings.tournament_refresh)
    return Visit(request, service, Act(state, caller, service.settings))


TournamentVisit = Annotated[Visit, Depends(visit)]
ActingVisit = Annotated[Visit, Depends(_acting_visit)]
FollowersVisit = Annotated[Visit, Depends(_followers_visit)]


async def find_code(connection: HTTPConnection, code: str) -> str | None:
    with suppress(NotFound):
        return scope_of((await service_of(connection, Tournaments).open(code)).tournament.id)
    return None


async def _organiser(connection: HTTPConnection, caller: Caller, tournament_id: str) -> PlayerId:
    """A device that was lent only the organiser's role cannot pass on the seat that goes with the whole."""
    organiser = (await _open(connection, tournament_id)).tournament.organiser
    if organiser is None or organiser not in caller.ids_at(scope_of(tournament_id)):
        raise NotAllowed("not_organiser", "Only the organiser can do that.")
    return organiser


async def _accept(connection: HTTPConnection, caller: Caller, tournament_id: str, lender: PlayerIds) -> Scope:
    tournament = (await _open(connection, tournament_id)).tournament
    if tournament.organiser in caller.ids:
        raise already_there()
    return (organisers_scope if entrants_among(tournament, caller.ids) else scope_of)(tournament.id)


ORGANISERS_PLACE = Lendable(_organiser, _accept)
