"""A tournament as something that can be reported: its title, and its entrants' names."""

from starlette.requests import HTTPConnection

from app.features.tournaments import actions
from app.features.tournaments.service import Tournaments
from app.features.tournaments.values import Tournament, scope_of
from app.rooms.actions import redacting
from app.web.feature import service_of
from app.web.moderation import MAKER, Exhibit, Reportable, Sighting
from app.web.site import site_of


async def _look(connection: HTTPConnection, tournament_id: str) -> Sighting:
    tournament = (await service_of(connection, Tournaments).open(tournament_id)).tournament
    titles = [Exhibit("title", tournament.title, MAKER)] if tournament.title else []
    names = (Exhibit("name", each.name) for each in tournament.entrants)
    return Sighting(scope_of(tournament.id), [*titles, *names])


async def _reword(connection: HTTPConnection, tournament_id: str, exhibit: Exhibit, new: str) -> None:
    def reworded(act: actions.Act) -> Tournament:
        if exhibit.kind == "title":
            return act.tournament._replace(title=new)
        for number, entrant in enumerate(act.tournament.entrants):
            if entrant.name == exhibit.text:
                actions.require_unused_name(act, new, but=number)
                return act.amended(number, name=new)
        return act.tournament

    after = (await service_of(connection, Tournaments).change(tournament_id, None, reworded)).tournament
    if exhibit.kind == "name":
        renamed = {number for number, entrant in enumerate(after.entrants) if entrant.name == new}
        theirs = [table.room_id for table in after.tables if renamed.intersection(table.entrants)]
        await site_of(connection).rooms.do_in_each(theirs, redacting.replace_name, exhibit.text, new)


async def _delete(connection: HTTPConnection, tournament_id: str) -> None:
    await service_of(connection, Tournaments).delete(tournament_id, None, actions.without_more_rounds)


TOURNAMENTS = Reportable(_look, _reword, _delete)
