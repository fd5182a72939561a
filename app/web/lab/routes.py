"""The lab's pages: starting a run, watching it, and the published findings."""

import json
import re
import secrets
from functools import cache
from typing import Annotated, cast

from fastapi import APIRouter, Depends, Request, Response
from starlette.responses import HTMLResponse, JSONResponse

from app.errors import NotAllowed, NotFound
from app.paths import STATIC
from app.rooms.keys import token_hash
from app.store import lab_runs
from app.store.lab_runs import Run
from app.store.replays import save_record
from app.web.http.bodies import FormFields
from app.web.http.identity import BrowserToken, cookie_token, set_cookie
from app.web.http.limits import address_of
from app.web.lab.standalone import standalone_page
from app.web.rendering.pages import entry_page, page, redirect
from app.web.site import site_of
from engine.catalog import GAMES
from engine.entries import Json
from engine.record import read_record
from engine.refusals import Malformed, Refusal
from engine.sight import LEVELS

router = APIRouter(prefix="/lab", include_in_schema=False)

SEEDS_SUGGESTED = 100_000
_INTERVAL = re.compile(r"(\([-+−\d.]+ to [-+−\d.]+\))")


async def _find(request: Request, run_id: str) -> Run:
    run = await site_of(request).lab.find(run_id) if re.fullmatch("[0-9a-f]{16}", run_id) else None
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


@cache
def published() -> Json:
    """As `cardtable lab report` wrote them."""
    return cast(Json, json.loads((STATIC / "findings" / "findings.json").read_text(encoding="utf-8")))


@router.get("")
async def front(request: Request, game: str | None = None) -> Response:
    site = site_of(request)
    chosen = next(iter(site.lab.catalog.games)) if game is None else site.game_at(game).id
    return _front(request, {"game": chosen})


def _front(request: Request, form: dict[str, str], refusal: Refusal | None = None) -> Response:
    games = site_of(request).lab.catalog.games
    game, players = games[form["game"]].rules, games[form["game"]].usual_players
    seed = str(secrets.randbelow(SEEDS_SUGGESTED))
    usual = {"bots": "normal", "games": "200", "seed": seed, "players": str(players)}
    return page(
        request,
        "lab/front.html",
        status=422 if refusal else 200,
        game=game,
        games=[each.rules for each in games.values()],
        levels=LEVELS,
        answers=[answer for answer in published()["answers"] if answer["game"] == game.id],
        form=usual | form,
        fresh_seed=seed,
        refusal=refusal,
        settings=site_of(request).settings,
    )


@router.get("/findings")
async def findings(request: Request) -> Response:
    seed = secrets.randbelow(SEEDS_SUGGESTED)
    return page(
        request,
        "lab/findings.html",
        findings=published(),
        games=GAMES,
        fresh_seed=seed,
        split_at_intervals=_INTERVAL.split,
    )


@router.post("/runs")
async def start_run(request: Request, form: FormFields, token: BrowserToken) -> Response:
    site = site_of(request)
    site.limits.rooms.count(address_of(request))
    try:
        run_id = await site.lab.add(form, token_hash(token), address_of(request))
    except Malformed as refusal:
        if form.get("game") not in GAMES:
            raise
        return _front(request, form, refusal)
    response = redirect(request, f"/lab/runs/{run_id}")
    set_cookie(response, token, request)
    return response


def _is_owner(request: Request, run: Run) -> bool:
    token = cookie_token(request)
    return token is not None and token_hash(token) == run.owner


@router.get("/runs/{run_id}")
async def show(request: Request, run: FoundRun) -> Response:
    return entry_page(request, "lab/run.html", run=run, is_owner=_is_owner(request, run))


@router.get("/runs/{run_id}/progress")
async def progress(request: Request, run: FoundRun) -> Response:
    return page(request, "lab/progress.html", run=run, is_owner=_is_owner(request, run))


@router.post("/runs/{run_id}/cancel")
async def cancel(request: Request, run: FoundRun) -> Response:
    if not _is_owner(request, run):
        raise NotAllowed("not_your_run", "Only whoever started a run can cancel it.")
    await site_of(request).lab.cancel(run.id)
    return redirect(request, f"/lab/runs/{run.id}")


@router.get("/runs/{run_id}/plots/{number}.svg")
async def plot(request: Request, run: FoundRun, number: int) -> Response:
    plots = await site_of(request).store.read(lab_runs.plots_of, run.id)
    if not 0 <= number < len(plots):
        raise NotFound("not_found", "This run has no such plot.")
    # A page asks for a plot under a new address whenever more has been played.
    return Response(plots[number], media_type="image/svg+xml", headers={"Cache-Control": "max-age=3600"})


@router.get("/runs/{run_id}/replays/{number}")
async def sample_replay(request: Request, run: FoundRun, number: int) -> Response:
    """A record's id follows from its content, so every visit leads to the same replay."""
    store = site_of(request).store
    records = await store.read(lab_runs.records_of, run.id)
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
    plots = await site_of(request).store.read(lab_runs.plots_of, run.id)
    return HTMLResponse(standalone_page(run.result, plots), headers=_as_download(run, "html"))
