"""What an operator can do, for the page and the API alike. Each deed is logged."""

import time
from typing import Annotated, NamedTuple

from fastapi import Depends, Request

from app.clock import DAY
from app.errors import NotFound
from app.features.operator import rooms
from app.features.operator.access import Operator
from app.features.operator.queries import decisions, reports
from app.features.operator.reporting import reportable
from app.features.operator.values import BAR_DAYS, LONGEST_NOTICE, Act, Bar, Report
from app.features.operator.warden import warden_of
from app.players.tokens import DeviceId
from app.rooms.actions import redacting
from app.rooms.live import LiveRoom
from app.rooms.names import read_message, read_name, read_title
from app.store.values import scope_of_room
from app.web.moderation import MAKER, Exhibit
from app.web.site import Site, site_of
from engine.refusals import Malformed


class Desk(NamedTuple):
    request: Request
    operator: DeviceId

    @property
    def site(self) -> Site:
        return site_of(self.request)

    async def _log(self, act: Act, path: str = "", words: str = "", detail: str = "") -> None:
        await self.site.store.write(reports.log, self.operator, act, path, words, detail)

    async def _room(self, report: Report) -> LiveRoom:
        return await self.site.rooms.open(report.thing if report.kind == "r" else "")

    async def set_notice(self, typed: str) -> str:
        text = read_message(typed, LONGEST_NOTICE) if typed.strip() else ""
        await self.site.store.write(decisions.set_notice, self.operator, text)
        await warden_of(self.site).refresh()
        return text

    async def unlist(self, report: Report) -> None:
        await (await self._room(report)).do(rooms.unlist, for_good=True)
        await self._log("unlist", report.path)

    async def end(self, report: Report) -> None:
        await (await self._room(report)).do(rooms.end)
        await self._log("end", report.path)

    async def strike(self, report: Report, exhibit: Exhibit) -> None:
        await (await self._room(report)).do(redacting.strike_line, exhibit.line)
        await self._log("strike", report.path, exhibit.text, str(exhibit.line))

    async def reword(self, report: Report, exhibit: Exhibit, typed: str) -> None:
        new = read_title(typed) if exhibit.kind == "title" else read_name(typed)
        # It may have been given another since, with a slip in it.
        for deed in await self.site.store.read(reports.deeds_about, [report.path]):
            if deed.act == "reword" and deed.done_at > report.made_at and deed.text == exhibit.text:
                exhibit = exhibit._replace(text=deed.detail)
        await reportable(self.request, report.kind).reword(self.request, report.thing, exhibit, new)
        await self._log("reword", report.path, exhibit.text, new)

    async def delete(self, kind: str, thing: str) -> None:
        """Raises `NotFound` if it has gone, and no report is about it."""
        store, path = self.site.store, f"/{kind}/{thing}"
        try:
            await reportable(self.request, kind).delete(self.request, thing)
        except NotFound:
            if not await store.write(reports.close, path):
                raise
        await store.write(reports.close, path)
        await self._log("delete", path)

    async def close(self, latest: Report) -> None:
        await self.site.store.write(reports.close, latest.path, latest.made_at)
        await self._log("close", latest.path)

    async def bar(self, report: Report, exhibit: Exhibit | None, days: int) -> None:
        """The author of those words, or else the maker of the whole. The rooms that they list come off."""
        if days not in BAR_DAYS:
            raise Malformed("malformed", "A page cannot ask for %(asked)s.", asked=days)
        store = self.site.store
        author, words = (exhibit.author, exhibit.text) if exhibit else (MAKER, "")
        address = (await store.read(reports.traced, [report.path])).get((report.path, str(author)))
        if address is None:
            raise NotFound("no_address", "No address is kept for that any more.")
        made = await store.write(reports.bar, Bar(address, time.time() + days * DAY, words))
        await self._log("bar", report.path, words, str(days))
        await warden_of(self.site).refresh()
        prefix = scope_of_room("")
        listed = await store.read(reports.room_standings, [path.removeprefix(prefix) for path in made])
        public = [room_id for room_id, (_, is_public) in listed.items() if is_public]
        await self.site.rooms.do_in_each(public, rooms.unlist, False)

    async def lift(self, address: str) -> None:
        for bar in await self.site.store.read(reports.bars_in_force):
            if bar.address == address:
                await self.site.store.write(reports.lift, address)
                await self._log("lift", words=bar.text)
        await warden_of(self.site).refresh()


async def _desk(request: Request, operator: Operator) -> Desk:
    return Desk(request, operator.device)


AtDesk = Annotated[Desk, Depends(_desk)]
