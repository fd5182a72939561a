"""Making a report, which anyone can."""

import re
import secrets
import time
from collections.abc import Collection
from typing import Annotated

from fastapi import Request, Response
from starlette.requests import HTTPConnection

from app.clock import HOUR
from app.errors import NotFound, nothing_here
from app.features.operator.queries import reports
from app.features.operator.settings import OperatorSettings
from app.features.operator.values import LONGEST_REASON, Report
from app.players.tokens import digest
from app.rooms.names import read_message
from app.web.feature import provided
from app.web.http.bodies import FormFields
from app.web.http.door import page_router
from app.web.http.limits import address_of
from app.web.http.refusals import status_of
from app.web.http.visits import counting_misses
from app.web.moderation import Exhibit, Reportable, Sighting
from app.web.rendering.pages import page, redirect, unlisted
from app.web.site import Site, site_of
from engine.refusals import Phrase, Refusal

router = page_router()


def reportable(connection: HTTPConnection, kind: str) -> Reportable:
    """Raises `NotFound`."""
    for feature in site_of(connection).features.values():
        if kind in feature.reportables:
            return feature.reportables[kind]
    raise nothing_here()


async def look_at(connection: HTTPConnection, path: str) -> Sighting:
    async with counting_misses(connection):
        if not (parts := re.fullmatch(r"/([a-z]+)/([\w-]{1,40})", path, re.ASCII)):
            raise nothing_here()
        return await reportable(connection, parts[1]).look(connection, parts[2])


def key_of(exhibit: Exhibit) -> str:
    """By which a form names it, though others may have come or gone since."""
    return str(exhibit.line) if exhibit.line else digest(f"{exhibit.kind} {exhibit.text}")[:16]


class Inbox:
    def __init__(self, site: Site) -> None:
        self._store, self._settings = site.store, site.settings.of(OperatorSettings)
        self._made = site.limits.rate(
            self._settings.reports_per_hour,
            HOUR,
            "too_many_reports",
            Phrase("Too many reports: the limit is %(most)s an hour. Wait and try again."),
        )

    async def add(
        self, address: str, seen: Sighting, typed_reason: str, ticked: Collection[str] = ()
    ) -> None:
        """With none `ticked`, it is about every title and name, and about no chat."""
        reason = read_message(typed_reason, LONGEST_REASON) if typed_reason.strip() else ""
        chosen = [
            each for each in seen.exhibits if (key_of(each) in ticked if ticked else each.kind != "line")
        ]
        if ticked and not chosen:
            raise NotFound("no_such_words", "Those words are no longer there.")
        self._made.count(address)
        report = Report(
            secrets.token_hex(8), seen.path, reason, tuple(chosen), seen.may_be_deleted, time.time()
        )
        await self._store.write(reports.add, report, self._settings.max_open_reports)


TheInbox = Annotated[Inbox, provided(Inbox)]


def _form_page(
    request: Request, seen: Sighting, typed: dict[str, str], refusal: Refusal | None = None
) -> Response:
    shown = page(
        request,
        "features/operator/report.html",
        status=status_of(refusal) if refusal else 200,
        path=seen.path,
        choices={key_of(each): each for each in seen.exhibits},
        typed=typed,
        refusal=refusal,
        longest=LONGEST_REASON,
    )
    return unlisted(shown)


@router.get("/report")
async def choose(request: Request, about: str = "", which: str = "") -> Response:
    return _form_page(request, await look_at(request, about), {which: ""})


@router.post("/report")
async def send(request: Request, form: FormFields, inbox: TheInbox) -> Response:
    seen = await look_at(request, form.get("about", ""))
    try:
        await inbox.add(address_of(request), seen, form.get("reason", ""), form.keys() - {"about", "reason"})
    except Refusal as refusal:
        return _form_page(request, seen, form, refusal)
    return redirect(request, f"/report/sent?about={seen.path}")


@router.get("/report/sent")
async def thank(request: Request, about: str = "") -> Response:
    way_back = about if re.fullmatch(r"/[a-z]/[a-z0-9]+", about) else "/"
    return unlisted(page(request, "features/operator/sent.html", path=way_back))
