"""The lab's pages: ordering a run, watching it, and the published findings."""

import json
import re
import secrets
from functools import cache
from typing import cast

from fastapi import APIRouter, Request, Response
from markupsafe import Markup, escape
from starlette.responses import HTMLResponse, JSONResponse

from app.lab.benches import BENCHES
from app.lab.runner import Lab
from app.paths import STATIC
from app.rooms.errors import NotAllowed, NotFound
from app.rooms.keys import new_token, token_hash
from app.store import lab_runs
from app.store.lab_runs import Run
from app.store.replays import save_record
from app.web.identity import cookie_token, set_cookie
from app.web.intake import read_form
from app.web.lab.standalone import standalone_page
from app.web.limits import address_of
from app.web.pages.page import page, redirect
from app.web.site import site_of
from engine.catalog import GAMES
from engine.entries import Json
from engine.record import read_record
from engine.refusals import Malformed, Refusal
from engine.sight import LEVELS

router = APIRouter(prefix="/lab", include_in_schema=False)

FIRST_GAME = "battle-lines"
SEEDS_SUGGESTED = 100_000


def lab_of(request: Request) -> Lab:
    return cast(Lab, request.app.state.lab)


@cache
def published() -> Json:
    """As `cardtable lab report` wrote them."""
    return cast(Json, json.loads((STATIC / "findings" / "findings.json").read_text(encoding="utf-8")))


@router.api_route("", methods=["GET", "HEAD"])
async def front(request: Request, game: str = FIRST_GAME) -> Response:
    if game not in GAMES:
        raise NotFound("not_found", "There is no such game here.")
    return _front(request, {"game": game})


def _front(request: Request, form: dict[str, str], refusal: Refusal | None = None) -> Response:
    game = GAMES[form["game"]]
    seed = str(secrets.randbelow(SEEDS_SUGGESTED))
    usual = {"bots": "normal", "games": "200", "seed": seed, "players": str(BENCHES[game.id].usual_players)}
    return page(
        request,
        "lab/front.html",
        status=422 if refusal else 200,
        game=game,
        games=GAMES.values(),
        levels=LEVELS,
        answers=[answer for answer in published()["answers"] if answer["game"] == game.id],
        form=usual | form,
        fresh_seed=seed,
        refusal=refusal,
        settings=site_of(request).settings,
    )


@router.api_route("/findings", methods=["GET", "HEAD"])
async def findings(request: Request) -> Response:
    seed = secrets.randbelow(SEEDS_SUGGESTED)
    return page(
        request,
        "lab/findings.html",
        findings=published(),
        games=GAMES,
        fresh_seed=seed,
        with_quiet_intervals=_with_quiet_intervals,
    )


def _with_quiet_intervals(paragraph: str) -> Markup:
    """In small print, so that the sentences can be read past them."""
    return Markup(re.sub(r"\([-+−\d.]+ to [-+−\d.]+\)", r"<small>\g<0></small>", str(escape(paragraph))))


@router.post("/runs")
async def order(request: Request) -> Response:
    site, form = site_of(request), await read_form(request)
    token = cookie_token(request) or new_token()
    site.limits.rooms.count(address_of(request))
    try:
        run_id = await lab_of(request).order(form, token_hash(token))
    except Malformed as refusal:
        if form.get("game") not in GAMES:
            raise
        return _front(request, form, refusal)
    response = redirect(request, f"/lab/runs/{run_id}")
    set_cookie(response, token, request, site.settings)
    return response


async def _find(request: Request, run_id: str) -> Run:
    run = await lab_of(request).find(run_id) if re.fullmatch("[0-9a-f]{16}", run_id) else None
    if run is None:
        raise NotFound(
            "no_such_run", "There is no such run. It may have been deleted, or the link cut short."
        )
    return run


def _is_owner(request: Request, run: Run) -> bool:
    token = cookie_token(request)
    return token is not None and token_hash(token) == run.owner


@router.api_route("/runs/{run_id}", methods=["GET", "HEAD"])
async def show(request: Request, run_id: str) -> Response:
    run = await _find(request, run_id)
    return page(request, "lab/run.html", run=run, is_owner=_is_owner(request, run))


@router.get("/runs/{run_id}/progress")
async def progress(request: Request, run_id: str) -> Response:
    run = await _find(request, run_id)
    return page(request, "lab/progress.html", run=run, is_owner=_is_owner(request, run))


@router.post("/runs/{run_id}/cancel")
async def cancel(request: Request, run_id: str) -> Response:
    run = await _find(request, run_id)
    if not _is_owner(request, run):
        raise NotAllowed("not_your_run", "Only whoever started a run can cancel it.")
    await lab_of(request).cancel(run.id)
    return redirect(request, f"/lab/runs/{run.id}")


@router.get("/runs/{run_id}/plots/{number}.svg")
async def plot(request: Request, run_id: str, number: int) -> Response:
    run = await _find(request, run_id)
    plots = await site_of(request).store.read(lab_runs.plots_of, run.id)
    if not 0 <= number < len(plots):
        raise NotFound("not_found", "This run has no such plot.")
    # A page asks for a plot under a new address whenever more has been played.
    return Response(plots[number], media_type="image/svg+xml", headers={"Cache-Control": "max-age=3600"})


@router.get("/runs/{run_id}/replays/{number}")
async def sample_replay(request: Request, run_id: str, number: int) -> Response:
    """A record's id follows from its content, so every visit leads to the same replay."""
    store, run = site_of(request).store, await _find(request, run_id)
    records = await store.read(lab_runs.records_of, run.id)
    if not 0 <= number < len(records):
        raise NotFound("not_found", "This run has no such sample.")
    return redirect(request, f"/m/{await store.write(save_record, read_record(records[number]))}")


async def _with_result(request: Request, run_id: str) -> Run:
    run = await _find(request, run_id)
    if not run.result:
        raise Refusal("no_result", "This run has no figures.")
    return run


def _as_download(run: Run, suffix: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="cardtable-lab-{run.id}.{suffix}"'}


@router.get("/runs/{run_id}/result.json")
async def download_json(request: Request, run_id: str) -> Response:
    run = await _with_result(request, run_id)
    return JSONResponse(run.result, headers=_as_download(run, "json"))


@router.get("/runs/{run_id}/result.html")
async def download_page(request: Request, run_id: str) -> Response:
    run = await _with_result(request, run_id)
    plots = await site_of(request).store.read(lab_runs.plots_of, run.id)
    return HTMLResponse(standalone_page(run.result, plots), headers=_as_download(run, "html"))
