"""A tournament's standings and matches, as files."""

from collections.abc import AsyncIterator, Sequence

from fastapi import Request, Response
from starlette.responses import StreamingResponse

from app.features.tournaments.queries import finished_matches
from app.features.tournaments.standings import points_by_round
from app.features.tournaments.visits import TournamentVisit
from app.web.http.door import page_router
from app.web.http.limits import address_of
from app.web.http.records import attachment, stored_record_text
from app.web.http.spreadsheets import as_text, csv_download
from app.web.site import site_of

router = page_router()


@router.get("/t/{tournament_id}/standings.csv")
async def standings(here: TournamentVisit) -> Response:
    state = here.act.state
    rounds, gains = range(1, state.tournament.round + 1), points_by_round(state.tournament, state.is_duel)
    headings = ["place", "name", "points", "tie_break", "rounds_played", "withdrawn"]
    rows: list[Sequence[object]] = [[*headings, *(f"round_{number}" for number in rounds)]]
    for each in state.standings:
        figures = (_plain(each.points), _plain(each.tie_break), each.played, "yes" if each.has_gone else "no")
        by_round = (gains.get((each.entrant, number)) for number in rounds)
        rows.append([each.place, as_text(each.name), *figures, *by_round])
    return csv_download(f"standings-{state.tournament.id}.csv", rows)


@router.get("/t/{tournament_id}/matches.jsonl")
async def matches(request: Request, here: TournamentVisit) -> Response:
    site, tournament = site_of(request), here.act.tournament
    site.limits.downloads.count(address_of(request))

    async def lines() -> AsyncIterator[str]:
        for number in range(1, tournament.round + 1):
            for heading in await site.store.read(finished_matches, tournament.id, number):
                yield f"{await stored_record_text(request, heading)}\n"

    return StreamingResponse(lines(), 200, attachment(f"matches-{tournament.id}.jsonl"), "application/jsonl")


def _plain(points: float) -> float:
    return int(points) if points == int(points) else points
