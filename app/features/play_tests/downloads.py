"""A play-test's answers, tables and matches, as files. None holds a player's name."""

import math
from collections.abc import AsyncIterator

from fastapi import Request, Response
from starlette.responses import StreamingResponse

from app.features.lab.rule_sets import SIDES
from app.features.play_tests.designer_routes import OwnTest
from app.features.play_tests.queries import Group, groups_of
from app.features.play_tests.routes import Service
from app.web.http.door import page_router
from app.web.http.limits import address_of
from app.web.http.records import attachment, stored_record_text
from app.web.http.spreadsheets import as_text, csv_download
from app.web.site import site_of

router = page_router("/lab/tests/{test_id}")

_ABOUT = ("table", "rules", "match", "seats", "people")


def _about(group: Group) -> tuple[object, ...]:
    if group.match:
        return group.number, SIDES[group.side], "played out", len(group.match.players), group.people
    return group.number, SIDES[group.side], "unfinished" if group.has_started else "not started", None, None


@router.get("/answers.csv")
async def answers(request: Request, test: OwnTest) -> Response:
    rows = (
        (*_about(group), answer.rating, as_text(answer.line))
        for group in await site_of(request).store.read(groups_of, test.id)
        for answer in group.answers
    )
    return csv_download(f"play-test-{test.id}-answers.csv", [(*_ABOUT, "answer", "line"), *rows])


@router.get("/tables.csv")
async def tables(request: Request, test: OwnTest, service: Service) -> Response:
    groups = await service.groups(test, address_of(request), seconds=math.inf)
    metrics = [metric.name for metric in service.games[test.game].metrics if metric.kind != "spread"]
    rows: list[list[object]] = [[*_ABOUT, "answers", *metrics]]
    for group in groups:
        measured = map((group.measured or {}).get, metrics)
        rows.append([*_about(group), len(group.answers), *measured])
    return csv_download(f"play-test-{test.id}-tables.csv", rows)


@router.get("/matches.jsonl")
async def matches(request: Request, test: OwnTest) -> Response:
    site = site_of(request)
    site.limits.downloads.count(address_of(request))

    async def lines() -> AsyncIterator[str]:
        for group in await site.store.read(groups_of, test.id):
            if match := group.match:
                seats = tuple(f"Table {group.number} seat {seat + 1}" for seat in range(len(match.players)))
                yield f"{await stored_record_text(request, match._replace(players=seats))}\n"

    return StreamingResponse(lines(), 200, attachment(f"play-test-{test.id}.jsonl"), "application/jsonl")
