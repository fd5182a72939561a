"""The reports as the operator's page shows them: all those about one thing together."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from app.features.operator.queries import reports
from app.features.operator.values import Deed, Report
from app.store.store import Store
from app.web.moderation import MAKER, Exhibit

CASES_SHOWN = 20


class Item(NamedTuple):
    report: str  # the id of one that holds it
    place: int  # among that report's exhibits
    exhibit: Exhibit
    has_address: bool
    is_put_right: bool


class Case(NamedTuple):
    reports: Sequence[Report]
    items: Sequence[Item]
    deeds: Sequence[Deed]
    has_makers_address: bool
    is_gone: bool  # these three are for a room
    is_playing: bool
    is_public: bool


async def open_cases(store: Store) -> list[Case]:
    by_path = defaultdict(list)
    for report in await store.read(reports.waiting, CASES_SHOWN):
        by_path[report.path].append(report)
    traced, deeds = (
        await store.read(reports.traced, [*by_path]),
        await store.read(reports.deeds_about, [*by_path]),
    )
    rooms = await store.read(reports.room_standings, [each[0].thing for each in by_path.values()])

    def case_of(path: str, about_it: Sequence[Report]) -> Case:
        first = about_it[0]
        done = [deed for deed in deeds if deed.path == path and deed.done_at > first.made_at]
        righted = {
            (deed.text, deed.detail if deed.act == "strike" else ""): deed.done_at
            for deed in done
            if deed.act in ("reword", "strike")
        }
        items = {
            exhibit: Item(
                report.id,
                place,
                exhibit,
                has_address=(path, exhibit.author) in traced,
                is_put_right=righted.get((exhibit.text, str(exhibit.line or "")), 0) > report.made_at,
            )
            for report in about_it
            for place, exhibit in enumerate(report.exhibits)
        }
        status, is_public = rooms.get(first.thing, (None, False))
        is_gone = first.kind == "r" and status is None
        return Case(
            about_it,
            list(items.values()),
            done,
            (path, MAKER) in traced,
            is_gone,
            status == "playing",
            is_public,
        )

    return [case_of(path, about_it) for path, about_it in by_path.items()]
