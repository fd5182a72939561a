"""The operator's page."""

import asyncio
from typing import Any

from fastapi import Request, Response
from markupsafe import Markup

from app.errors import NotFound
from app.features.operator.cases import open_cases
from app.features.operator.charts import last_month
from app.features.operator.desk import AtDesk, Desk
from app.features.operator.monitor import Monitor
from app.features.operator.queries import health, reports
from app.features.operator.values import BAR_DAYS, LONGEST_NOTICE, OPERATOR, Report
from app.players import devices
from app.web.feature import service_of
from app.web.following.messages import Message, Parts
from app.web.following.stream import Stream
from app.web.http.bodies import FormFields, whole_number
from app.web.http.door import page_router
from app.web.http.refusals import status_of
from app.web.me.device_names import name_of_agent
from app.web.moderation import Exhibit
from app.web.rendering.pages import entry_page, redirect, render, unlisted
from engine.refusals import Malformed, Refusal, quoted

router = page_router(OPERATOR)

DEEDS_SHOWN = 20
SECONDS_BETWEEN_LOOKS = 3


async def _now(desk: Desk, reports_shown: int) -> Markup:
    site = desk.site
    return render(
        desk.request,
        "features/operator/now.html",
        now=service_of(desk.request, Monitor).now(),
        database_kb=await site.store.read(health.database_kb),
        settings=site.settings,
        backed_up_at=await asyncio.to_thread(site.backups.latest),
        is_shared=site.store.listen is not None,
        new_reports=await site.store.read(reports.count) - reports_shown,
    )


async def _page(desk: Desk, skipped: int = 0, **more: Any) -> Response:
    store, refusal = desk.site.store, more.setdefault("refusal", None)
    await service_of(desk.request, Monitor).save()
    operators, waiting = await store.read(devices.borrowers, OPERATOR), await store.read(reports.count)
    deeds = await store.read(reports.latest_deeds, DEEDS_SHOWN + 1, skipped)
    shown = entry_page(
        desk.request,
        "features/operator/page.html",
        status=status_of(refusal) if refusal else 200,
        now=await _now(desk, waiting),
        waiting=waiting,
        cases=await open_cases(store),
        month=await last_month(store),
        bars=await store.read(reports.bars_in_force),
        bar_days=BAR_DAYS,
        operators=operators,
        names=await asyncio.to_thread(lambda: [name_of_agent(each.agent) for each in operators]),
        own_device=desk.operator,
        deeds=deeds[:DEEDS_SHOWN],
        older=skipped + DEEDS_SHOWN if deeds[DEEDS_SHOWN:] else None,
        longest_notice=LONGEST_NOTICE,
        site_notice=desk.site.notice.text,  # an operator need not have given the passcode
        **{"typed_notice": desk.site.notice.text} | more,
    )
    return unlisted(shown)


@router.get("")
async def overview(request: Request, desk: AtDesk) -> Response:
    """`log` turns the page of the log."""
    return await _page(desk, whole_number({"log": "0", **request.query_params}, "log"))


@router.get("/now")
async def follow_now(request: Request, desk: AtDesk, reports_shown: int = 0) -> Response:
    async def look() -> list[Message]:
        return [Parts({"now": await _now(desk, reports_shown)})]

    return Stream(request, look, every=SECONDS_BETWEEN_LOOKS)


@router.post("/notice")
async def set_notice(request: Request, desk: AtDesk, form: FormFields) -> Response:
    typed = "" if "end" in form else form.get("text", "")
    try:
        await desk.set_notice(typed)
    except Malformed as refusal:
        return await _page(desk, refusal=refusal, typed_notice=typed)
    return redirect(request, OPERATOR)


@router.post("/lift")
async def lift(request: Request, desk: AtDesk, form: FormFields) -> Response:
    await desk.lift(form.get("address", ""))
    return redirect(request, f"{OPERATOR}#log")


@router.post("/reports/{report_id}")
async def deal_with(request: Request, report_id: str, desk: AtDesk, form: FormFields) -> Response:
    try:
        report = await desk.site.store.read(reports.find, report_id if report_id.isalnum() else "")
        await _do(desk, report, form)
    except Refusal as refusal:
        return await _page(desk, refusal=refusal)
    return redirect(request, f"{OPERATOR}#reports")


async def _do(desk: Desk, report: Report, form: dict[str, str]) -> None:
    match form.get("do"), _exhibit_in(report, form):
        case "unlist", _:
            await desk.unlist(report)
        case "end", _:
            await desk.end(report)
        case "delete", _:
            await desk.delete(report.kind, report.thing)
        case "close", _:
            await desk.close(report)
        case "bar", exhibit:
            await desk.bar(report, exhibit, whole_number(form, "days"))
        case "strike", Exhibit(kind="line") as exhibit:
            await desk.strike(report, exhibit)
        case "reword", Exhibit(kind="name" | "title") as exhibit:
            await desk.reword(report, exhibit, form.get("text", ""))
        case asked, _:
            raise Malformed("malformed", "A page cannot ask for %(asked)s.", asked=quoted(asked))


def _exhibit_in(report: Report, form: dict[str, str]) -> Exhibit | None:
    if "place" not in form:
        return None
    if (place := whole_number(form, "place")) >= len(report.exhibits):
        raise NotFound("no_such_words", "Those words are no longer there.")
    return report.exhibits[place]
