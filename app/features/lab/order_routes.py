"""The lab's forms: what a run would take, and starting it."""

import secrets
from collections.abc import Mapping
from typing import Any

from fastapi import Request, Response

from app.features.lab.findings import published, split_at_intervals
from app.features.lab.runs.forms import is_comparison
from app.features.lab.runs.queue import RunQueue
from app.features.lab.settings import LabSettings
from app.features.lab.timing import roughly
from app.players.tokens import is_token, new_token
from app.web.feature import service_of
from app.web.http.bodies import FormFields
from app.web.http.door import AnyCaller, give_token, page_router
from app.web.http.limits import address_of
from app.web.rendering.pages import entry_page, page, redirect
from app.web.site import site_of
from engine.catalog import GAMES
from engine.refusals import Malformed, Refusal

router = page_router("/lab")

SEEDS_SUGGESTED = 100_000


@router.get("")
async def front(request: Request, game: str | None = None) -> Response:
    return _form_page(request, {"game": _chosen(request, game)})


@router.get("/compare")
async def compare(request: Request, game: str | None = None) -> Response:
    return _form_page(request, {"game": _chosen(request, game), "compare": "true"})


@router.get("/findings")
async def findings(request: Request) -> Response:
    return entry_page(
        request,
        "features/lab/findings.html",
        findings=published(),
        games=GAMES,
        split_at_intervals=split_at_intervals,
        **_asking_again(request, published()["answers"]),
    )


@router.post("/estimate")
async def estimate(request: Request, form: FormFields) -> Response:
    """What a form says beside its button as it is filled in. Nothing is started."""
    return page(request, "features/lab/estimate.html", **_estimate(request, form))


@router.post("/runs")
async def start_run(request: Request, form: FormFields, caller: AnyCaller) -> Response:
    site_of(request).limits.rooms.count(address_of(request))
    try:
        order = _lab(request).planner.order(form)
    except Malformed:
        if form.get("game") not in GAMES or "question" in form:
            raise
        return _form_page(request, form, status=422)
    if order.warnings and form.get("warned") == "no" and "question" not in form:
        return _form_page(request, form)  # it was sent before its estimate had caught up
    caller = caller or give_token(request, _spare_token(form))
    return redirect(request, f"/lab/runs/{await _lab(request).add(order, caller, address_of(request))}")


def _lab(request: Request) -> RunQueue:
    return service_of(request, RunQueue)


def _spare_token(form: Mapping[str, str]) -> str:
    """Each page has one for a browser with no cookie, so that both halves of a double tap are one player."""
    token = form.get("spare_token", "")
    return token if is_token(token) else new_token()


def _chosen(request: Request, game_id: str | None) -> str:
    site = site_of(request)
    return next(iter(_lab(request).catalog.games)) if game_id is None else site.game_at(game_id).id


def _form_page(request: Request, typed: Mapping[str, str], status: int = 200) -> Response:
    games = _lab(request).catalog.games
    lab_game = games[typed["game"]]
    game = lab_game.rules
    usual = {
        "vary": lab_game.usual_option or next(iter(game.options)).name,
        "bots": "normal",
        "players": str(lab_game.usual_players),
        "seed": str(secrets.randbelow(SEEDS_SUGGESTED)),
    }
    if game.presets and "seed" not in typed:
        usual["second.preset"] = game.presets[-1].id
    form = usual | dict(typed)
    answers = [each for each in published()["answers"] if each["game"] == game.id and not is_comparison(form)]
    return entry_page(
        request,
        "features/lab/compare.html" if is_comparison(form) else "features/lab/front.html",
        status=status,
        game=game,
        games=[each.rules for each in games.values()],
        styles=lab_game.policies,
        answers=answers,
        form=form,
        most_matches=site_of(request).settings.of(LabSettings).lab_max_matches,
        # A form that was refused is judged as it came, without the defaults.
        **_estimate(request, form if status == 200 else typed),
        **_asking_again(request, answers),
    )


def _estimate(request: Request, form: Mapping[str, str]) -> dict[str, Any]:
    try:
        order = _lab(request).planner.order(form)
    except Refusal as refusal:
        return {"order": None, "refusal": refusal}
    return {"order": order, "takes": roughly(order.seconds)}


def _asking_again(request: Request, answers: list[Any]) -> dict[str, Any]:
    """What the buttons that try a question on new deals need."""
    lab, seed = _lab(request), str(secrets.randbelow(SEEDS_SUGGESTED))
    times = {
        answer["id"]: roughly(lab.planner.sized({"question": answer["id"], "seed": seed}).seconds)
        for answer in answers
    }
    return {"fresh_seed": seed, "times": times, "spare_token": new_token()}
