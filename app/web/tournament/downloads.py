"""A tournament's standings and matches, as files."""

import csv
import io
import re
from collections.abc import AsyncIterator

from fastapi import APIRouter, Request, Response
from starlette.responses import StreamingResponse

from app.store.tournaments import finished_matches
from app.web.http.limits import address_of
from app.web.http.records import attachment, stored_record_text
from app.web.site import site_of
from app.web.tournament.visits import PageVisit

router = APIRouter(include_in_schema=False)

# What a spreadsheet would take for a formula, a number or a date. Some split a cell at a semicolon.
_NO_PLAIN_TEXT = re.compile(r"(?:^|(?<=;))(?=\s*[-=+@.\d\uff0b\uff0d\uff1d\uff20])")


@router.get("/t/{tournament_id}/standings.csv")
async def standings(here: PageVisit) -> Response:
    state, text = here.act.state, io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["place", "name", "points", "tie_break", "rounds_played", "withdrawn"])
    for each in state.standings:
        name = _NO_PLAIN_TEXT.sub("'", each.name)
        figures = (f"{each.points:g}", f"{each.tie_break:g}", each.played)
        writer.writerow([each.place, name, *figures, "yes" if each.has_gone else "no"])
    # The mark at its start tells Excel that it is UTF-8.
    headers = attachment(f"standings-{state.tournament.id}.csv")
    return Response(text.getvalue().encode("utf-8-sig"), 200, headers, "text/csv")


@router.get("/t/{tournament_id}/matches.jsonl")
async def matches(request: Request, here: PageVisit) -> Response:
    site, tournament = site_of(request), here.act.tournament
    site.limits.downloads.count(address_of(request))

    async def lines() -> AsyncIterator[str]:
        for number in range(1, tournament.round + 1):
            for heading in await site.store.read(finished_matches, tournament.id, number):
                yield f"{await stored_record_text(request, heading)}\n"

    return StreamingResponse(lines(), 200, attachment(f"matches-{tournament.id}.jsonl"), "application/jsonl")
