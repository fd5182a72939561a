"""Making a tournament, and running it."""

from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Request, Response
from markupsafe import Markup

from app.errors import NotFound
from app.rooms.keys import new_token, token_hash
from app.features.tournaments.values import EntrantId, Table
from app.features.tournaments import actions, tables
from app.features.tournaments.state import TournamentState
from app.web.http.bodies import FormFields, whole_number
from app.web.http.tokens import BrowserToken
from app.web.http.links import qr_code, shared_link
from app.web.http.refusals import status_of
from app.web.rendering.pages import entry_page, redirect, redirect_with_cookie, unlisted
from app.web.room.option_forms import read_options, read_timer
from app.web.site import site_of
from app.features.tournaments.board import live_scores, table_row
from app.features.tournaments.routes import tournament_page
from app.features.tournaments.visits import PageVisit, TournamentVisit, make_tournament, visit_as
from engine.game import AnyGame
from engine.refusals import Malformed, Refusal

router = APIRouter(include_in_schema=False)


@router.get("/tournaments")
async def choose(request: Request, game: str = "") -> Response:
    site = site_of(request)
    duels_first = sorted(site.games, key=lambda each: each.players[-1])
    return _form(request, site.game_at(game) if game else duels_first[0])


def _form(
    request: Request, game: AnyGame, typed: dict[str, str] | None = None, refusal: Refusal | None = None
) -> Response:
    site = site_of(request)
    return entry_page(
        request,
        "features/tournaments/new.html",
        status=status_of(refusal) if refusal else 200,
        game=game,
        games=site.games,
        presets=site.kits[game.id].tournament_presets,
        options=game.options.read({}),
        most_rounds=site.settings.max_rounds,
        typed=typed,
        refusal=refusal,
    )


@router.post("/tournaments")
async def make(request: Request, form: FormFields, token: BrowserToken) -> Response:
    game = site_of(request).game_at(form.get("game", ""))
    try:
        rounds = whole_number(form, "tournament_rounds")
        plan = actions.Plan(
            game, _options(request, game, form), rounds, form.get("title"), read_timer(form), True
        )
        made = await make_tournament(request, plan, token_hash(token))
    except Malformed as refusal:
        return _form(request, game, form, refusal)
    return redirect_with_cookie(request, f"/t/{made.id}", token)


def _options(request: Request, game: AnyGame, form: dict[str, str]) -> Any:
    for preset in site_of(request).kits[game.id].tournament_presets:
        if preset.id == form.get("rules"):
            return game.options.read(preset.options)
    return read_options(game, form)


def _back(here: TournamentVisit) -> Response:
    return redirect(here.request, here.path + "?big" * ("big" in here.request.query_params))


@router.post("/t/{tournament_id}/rounds")
async def start_round(here: PageVisit, form: FormFields) -> Response:
    try:
        await here.start_round(whole_number(form, "round"))
    except Refusal as refusal:
        if refusal.code != "not_next_round":  # a second tap, or the organiser's other device, came first
            return await tournament_page(here, refusal)
    return _back(here)


@router.post("/t/{tournament_id}/length")
async def change_length(here: PageVisit, form: FormFields) -> Response:
    """With `rounds`, as many as the page showed, one is added. Without, there are no more."""
    if "rounds" in form:
        await here.change(actions.add_round, whole_number(form, "rounds"))
    else:
        await here.change(actions.finish_early)
    return _back(here)


@router.post("/t/{tournament_id}/claims")
async def answer_claim(here: PageVisit, form: FormFields) -> Response:
    shown = form.get("give") or form.get("refuse", "")
    after = await here.change(actions.answer_claim, shown, "give" in form)
    claims = here.act.tournament.claims
    for claim in (each for each in claims if "give" in form and each.secret_hash[:16] == shown):
        await _at_table_of(here, after, claim.entrant, tables.announce_restored)
    return _back(here)


async def _at_table_of(
    here: TournamentVisit,
    state: TournamentState,
    entrant: EntrantId,
    action: Callable[..., None],
    *args: object,
) -> None:
    if table := state.table_of(entrant):
        live = await site_of(here.request).rooms.open(table.room_id)
        await live.do(action, table.entrants.index(entrant), *args)


def _entrant_page(
    here: TournamentVisit, entrant: int, refusal: Refusal | None = None, typed: str = ""
) -> Response:
    here.act.require_organiser()
    shown = entry_page(
        here.request,
        "features/tournaments/entrant.html",
        status=status_of(refusal) if refusal else 200,
        state=here.act.state,
        entrant=here.act.entrant(entrant),
        refusal=refusal,
        typed=typed,
    )
    return unlisted(shown)


@router.get("/t/{tournament_id}/entrants/{entrant}")
async def show_entrant(here: PageVisit, entrant: int) -> Response:
    return _entrant_page(here, entrant)


@router.post("/t/{tournament_id}/entrants/{entrant}")
async def change_entrant(here: PageVisit, entrant: int, form: FormFields) -> Response:
    try:
        if "new_name" in form:
            after = await here.change(actions.rename, entrant, form["new_name"])
            await _at_table_of(here, after, entrant, tables.rename, after.tournament.entrants[entrant].name)
        else:
            await here.change(actions.readmit if "readmit" in form else actions.withdraw, entrant)
    except Refusal as refusal:
        return _entrant_page(here, entrant, refusal, form.get("new_name", ""))
    return _back(here)


def _table(here: TournamentVisit, room_id: str) -> Table:
    here.act.require_organiser()
    for table in here.act.tournament.tables:
        if table.room_id == room_id:
            return table
    raise NotFound("not_found", "There is nothing at this address.")


@router.get("/t/{tournament_id}/tables/{room_id}")
async def offer_to_end(request: Request, here: PageVisit, room_id: str) -> Response:
    if (table := _table(here, room_id)).ending:
        return redirect(request, here.path)
    site, state = site_of(request), here.act.state
    row = table_row(site, state, table, await live_scores(site, state))
    return unlisted(entry_page(request, "features/tournaments/end_table.html", state=state, table=table, row=row))


@router.post("/t/{tournament_id}/tables/{room_id}")
async def end_table(request: Request, here: PageVisit, room_id: str, form: FormFields) -> Response:
    live = await site_of(request).rooms.open(_table(here, room_id).room_id)
    await live.do(tables.end, whole_number(form, "loser") if "loser" in form else None)
    return _back(here)


@router.post("/t/{tournament_id}/link")
async def make_device_link(request: Request, here: PageVisit) -> Response:
    settings, code = here.act.settings, new_token()
    await here.change(actions.offer_code, code)
    link = shared_link(request, settings, f"{here.path}/device#{code}")
    context = {"link": link, "qr": Markup(qr_code(link.url)), "seconds": settings.device_link_lifetime}
    return unlisted(entry_page(request, "features/tournaments/link.html", state=here.act.state, **context))


@router.get("/t/{tournament_id}/device")
async def device_page(request: Request, here: PageVisit) -> Response:
    return unlisted(entry_page(request, "features/tournaments/device.html", state=here.act.state))


@router.post("/t/{tournament_id}/device")
async def move_here(request: Request, tournament_id: str, form: FormFields, token: BrowserToken) -> Response:
    here = await visit_as(request, tournament_id, token_hash(token))
    await here.change(actions.redeem_code, form.get("code", ""))
    return redirect_with_cookie(request, here.path, token)
