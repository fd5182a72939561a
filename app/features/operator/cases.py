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
    may_bar: bool  # its author's address is kept, is not barred, and has no button yet
    is_put_right: bool


class Case(NamedTuple):
    reports: Sequence[Report]
    items: Sequence[Item]
    deeds: Sequence[Deed]
    may_bar_maker: bool
    is_gone: bool  # these three are for a room
    is_playing: bool
    is_public: bool


def _is_put_right(exhibit: Exhibit, report: Report, deeds: Sequence[Deed]) -> bool:
    since = [deed for deed in deeds if deed.done_at > report.made_at and deed.text == exhibit.text]
    if exhibit.kind == "line":
        return any(deed.act == "strike" and deed.detail == str(exhibit.line) for deed in since)
    return any(deed.act == "reword" for deed in since)


async def open_cases(store: Store) -> list[Case]:
    by_path = defaultdict(list)
    for report in await store.read(reports.waiting, CASES_SHOWN):
        by_path[report.path].append(report)
    traced, deeds = (
        await store.read(reports.traced, [*by_path]),
        await store.read(reports.deeds_about, [*by_path]),
    )
    rooms = await store.read(reports.room_standings, [each[0].thing for each in by_path.values()])
    barred = [each.address for each in await store.read(reports.bars_in_force)]

    def case_of(path: str, about_it: Sequence[Report]) -> Case:
        first = about_it[0]
        done = [deed for deed in deeds if deed.path == path and deed.done_at > first.made_at]
        latest = {
            exhibit: (report, place) for report in about_it for place, exhibit in enumerate(report.exhibits)
        }
        taken: set[str | None] = {None, *barred}

        def offers_bar(author: str | None) -> bool:
            is_new = (address := traced.get((path, str(author)))) not in taken
            taken.add(address)
            return is_new

        items = [
            Item(report.id, place, exhibit, offers_bar(exhibit.author), _is_put_right(exhibit, report, done))
            for exhibit, (report, place) in latest.items()
        ]
        status, is_public = rooms.get(first.thing, (None, False))
        is_gone = first.kind == "r" and status is None
        return Case(
            about_it,
            items,
            done,
            offers_bar(MAKER),
            is_gone,
            status == "playing",
            is_public,
        )

    return [case_of(path, about_it) for path, about_it in by_path.items()]
