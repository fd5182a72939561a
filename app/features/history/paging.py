"""A player's finished matches, a page at a time."""

import re
from collections.abc import AsyncIterator
from typing import NamedTuple

from starlette.requests import HTTPConnection

from app.features.history.queries import PastMatch, Place, history
from app.players.callers import PlayerIds
from app.web.http.records import stored_record_text
from app.web.site import site_of
from engine.refusals import Malformed

MATCHES_A_PAGE = 50
_PLACE = re.compile(r"([0-9]{1,12}\.[0-9]{1,20})_([a-z0-9]{1,40})_([0-9])")


class HistoryPage(NamedTuple):
    matches: list[PastMatch]
    next: str | None  # the `before` of the following page


async def history_page(connection: HTTPConnection, player_ids: PlayerIds, before: str) -> HistoryPage:
    store, place = site_of(connection).store, _read_place(before) if before else None
    found = await store.read(history, player_ids, place, MATCHES_A_PAGE + 1)
    shown = found[:MATCHES_A_PAGE]
    return HistoryPage(shown, "_".join(map(str, shown[-1].place)) if len(found) > len(shown) else None)


def _read_place(text: str) -> Place:
    if not (parts := _PLACE.fullmatch(text)):
        raise Malformed("bad_page", "That link to older matches has been cut short or changed.")
    return Place(float(parts[1]), parts[2], int(parts[3]))


async def record_lines(connection: HTTPConnection, player_ids: PlayerIds) -> AsyncIterator[str]:
    """The newest first. A match in which two linked devices both played comes once."""
    before: str | None = ""
    latest = ""
    while before is not None:
        matches, before = await history_page(connection, player_ids, before)
        for past in matches:
            if past.heading.id != latest:
                yield f"{await stored_record_text(connection, past.heading)}\n"
            latest = past.heading.id
