"""The lab's runs: a visitor's list of them, watching one, and what it leaves."""

import re
from contextlib import suppress
from typing import Annotated, Any

from fastapi import Depends, Request, Response
from starlette.responses import HTMLResponse, JSONResponse

from app.errors import NotAllowed, NotFound, nothing_here
from app.features.lab import queries
from app.features.lab.queries import Run
from app.features.lab.runs.queue import RunQueue
from app.features.lab.standalone import standalone_page
from app.features.lab.timing import roughly
from app.features.replays.queries import save_record
from app.players.tokens import new_token
from app.web.feature import provided
from app.web.following.messages import Message, Over, Parts
from app.web.following.stream import Stream
from app.web.http.bodies import whole_number
from app.web.http.door import AnyCaller, caller_of, page_router
from app.web.rendering.pages import entry_page, page, redirect, render, unlisted
from app.web.site import site_of
from engine.record import read_record
from engine.refusals import Malformed, Refusal

router = page_router("/lab")

RUNS_A_PAGE = 20
SECONDS_BETWEEN_LOOKS = 1


Lab = Annotated[RunQueue, provided(RunQueue)]


async def _find(run_id: str, lab: Lab) -> Run:
    run = await lab.find(run_id) if re.fullmatch("[0-9a-f]{16}", run_id) else None
    if run is None:
        raise NotFound(
            "no_such_run", "There is no such run. It may have been deleted, or the link cut short."
        )
    return run


FoundRun = Annotated[Run, Depends(_find)]


async def _with_result(run: FoundRun) -> Run:
    if not run.result:
        raise Refusal("no_result", "This run has no figures.")
    return run


RunWithResult = Annotated[Run, Depends(_with_result)]


@router.get("/runs")
async def my_runs(request: Request, caller: AnyCaller, lab: Lab) -> Response:
    skip = whole_number({"skip": "0", **request.query_params}, "skip")
    runs = await lab.runs_of(caller, skip, RUNS_A_PAGE + 1) if caller else []
    older = skip + RUNS_A_PAGE if len(runs) > RUNS_A_PAGE else None
    return unlisted(page(request, "features/lab/my_runs.html", runs=runs[:RUNS_A_PAGE], older=older))


async def _is_owner(request: Request, run: Run) -> bool:
    caller = await caller_of(request)
    return caller is not None and run.owner in caller.ids


async def _progress(request: Request, run: Run, lab: RunQueue) -> dict[str, Any]:
    shown = {"run": run, "is_owner": await _is_owner(request, run), "spare_token": new_token()}
    if run.open:
        with suppress(Malformed):  # it was queued by another release, and will fail
            order = lab.planner.sized(run.order_form)
            left = roughly(order.seconds * (1 - run.played / run.planned))
            return shown | {"warnings": order.warnings, "left": left}
    return shown | {"warnings": run.result.get("caveats", []), "left": None}


@router.get("/runs/{run_id}")
async def show(request: Request, run: FoundRun, lab: Lab) -> Response:
    return entry_page(request, "features/lab/run.html", **await _progress(request, run, lab))


@router.get("/runs/{run_id}/progress")
async def progress(request: Request, run: FoundRun, lab: Lab) -> Response:
    async def look() -> list[Message]:
        latest = await _find(run.id, lab)
        html = render(request, "features/lab/progress.html", **await _progress(request, latest, lab))
        return [Parts({"run": html})] if latest.open else [Parts({"run": html}), Over()]

    return Stream(request, look, every=SECONDS_BETWEEN_LOOKS)


@router.post("/runs/{run_id}/cancel")
async def cancel(request: Request, run: FoundRun, lab: Lab) -> Response:
    if not await _is_owner(request, run):
        raise NotAllowed("not_your_run", "Only whoever started a run can cancel it.")
    await lab.cancel(run.id)
    return redirect(request, f"/lab/runs/{run.id}")


@router.get("/runs/{run_id}/plots/{number}.svg")
async def plot(request: Request, run: FoundRun, number: int) -> Response:
    plots = await site_of(request).store.read(queries.plots_of, run.id)
    if not 0 <= number < len(plots):
        raise NotFound("not_found", "This run has no such plot.")
    # A page asks for a plot under a new address whenever more has been played.
    return Response(plots[number], media_type="image/svg+xml", headers={"Cache-Control": "max-age=3600"})


@router.get("/runs/{run_id}/replays/{number}")
async def sample_replay(request: Request, run: FoundRun, number: int) -> Response:
    """A record's id follows from its content, so every visit leads to the same replay."""
    if "replays" not in site_of(request).features:
        raise nothing_here()
    store = site_of(request).store
    records = await store.read(queries.records_of, run.id)
    if not 0 <= number < len(records):
        raise NotFound("not_found", "This run has no such sample.")
    return redirect(request, f"/m/{await store.write(save_record, read_record(records[number]))}")


def _as_download(run: Run, suffix: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="cardtable-lab-{run.id}.{suffix}"'}


@router.get("/runs/{run_id}/result.json")
async def download_json(run: RunWithResult) -> Response:
    return JSONResponse(run.result, headers=_as_download(run, "json"))


@router.get("/runs/{run_id}/result.html")
async def download_page(request: Request, run: RunWithResult) -> Response:
    plots = await site_of(request).store.read(queries.plots_of, run.id)
    return HTMLResponse(standalone_page(run.result, plots), headers=_as_download(run, "html"))
