"""Making a tournament, and running it."""

from typing import Any

from fastapi import Request, Response

from app.features.tournaments import actions, rooms
from app.features.tournaments.kit import presets_of
from app.features.tournaments.routes import tournament_page
from app.features.tournaments.settings import TournamentSettings
from app.features.tournaments.visits import Service, TournamentVisit, Visit
from app.web.http.bodies import FormFields, whole_number
from app.web.http.door import ActingCaller, page_router
from app.web.http.limits import address_of
from app.web.http.refusals import status_of
from app.web.rendering.pages import entry_page, redirect, unlisted
from app.web.room.option_forms import read_options, read_timer
from app.web.site import site_of
from engine.game import AnyGame
from engine.refusals import Malformed, Refusal

router = page_router()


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
        presets=presets_of(site.kits[game.id]),
        options=game.options.read({}),
        most_rounds=site.settings.of(TournamentSettings).max_rounds,
        typed=typed,
        refusal=refusal,
    )


@router.post("/tournaments")
async def make(request: Request, form: FormFields, caller: ActingCaller, service: Service) -> Response:
    game = site_of(request).game_at(form.get("game", ""))
    try:
        rounds = whole_number(form, "tournament_rounds")
        plan = actions.Plan(
            game, _options(request, game, form), rounds, form.get("title"), read_timer(form), True
        )
        made = await service.create(plan, caller.player, address_of(request))
    except Malformed as refusal:
        return _form(request, game, form, refusal)
    return redirect(request, f"/t/{made.id}")


def _options(request: Request, game: AnyGame, form: dict[str, str]) -> Any:
    for preset in presets_of(site_of(request).kits[game.id]):
        if preset.id == form.get("rules"):
            return game.options.read(preset.options)
    return read_options(game, form)


def _back(here: Visit) -> Response:
    return redirect(here.request, here.path + "?big" * ("big" in here.request.query_params))


@router.post("/t/{tournament_id}/rounds")
async def start_round(here: TournamentVisit, form: FormFields) -> Response:
    try:
        await here.start_round(whole_number(form, "round"))
    except Refusal as refusal:
        if refusal.code != "not_next_round":  # a second tap, or the organiser's other device, came first
            return await tournament_page(here, refusal)
    return _back(here)


@router.post("/t/{tournament_id}/length")
async def change_length(here: TournamentVisit, form: FormFields) -> Response:
    """With `rounds`, as many as the page showed, one is added. Without, there are no more."""
    if "rounds" in form:
        await here.change(actions.add_round, whole_number(form, "rounds"))
    else:
        await here.change(actions.finish_early)
    return _back(here)


@router.post("/t/{tournament_id}/claims")
async def answer_claim(here: TournamentVisit, form: FormFields) -> Response:
    if "give" in form:
        await here.service.grant_claim(here.act.tournament.id, here.act.caller, form["give"])
    else:
        await here.change(actions.refuse_claim, form.get("refuse", ""))
    return _back(here)


def _entrant_page(here: Visit, entrant: int, refusal: Refusal | None = None, typed: str = "") -> Response:
    here.act.require_organiser()
    shown = entry_page(
        here.request,
        "features/tournaments/entrant.html",
        status=status_of(refusal) if refusal else 200,
        state=here.act.state,
        entrant=here.act.entrant(entrant),
        tables=[
            (table, here.act.state.points_at(table)[table.entrants.index(entrant)])
            for table in here.act.tournament.tables
            if entrant in table.entrants and table.ending
        ],
        refusal=refusal,
        typed=typed,
    )
    return unlisted(shown)


@router.get("/t/{tournament_id}/entrants/{entrant}")
async def show_entrant(here: TournamentVisit, entrant: int) -> Response:
    return _entrant_page(here, entrant)


@router.post("/t/{tournament_id}/entrants/{entrant}")
async def change_entrant(here: TournamentVisit, entrant: int, form: FormFields) -> Response:
    try:
        if "new_name" in form:
            after = await here.change(actions.rename, entrant, form["new_name"])
            await here.service.at_table_of(
                after, entrant, rooms.rename, after.tournament.entrants[entrant].name
            )
        else:
            await here.change(actions.readmit if "readmit" in form else actions.withdraw, entrant)
    except Refusal as refusal:
        return _entrant_page(here, entrant, refusal, form.get("new_name", ""))
    return _back(here)


@router.post("/t/{tournament_id}/entry")
async def open_or_close_entry(here: TournamentVisit, form: FormFields) -> Response:
    await here.change(actions.set_closed, "closed" in form)
    return _back(here)


@router.post("/t/{tournament_id}/delete")
async def delete(request: Request, here: TournamentVisit) -> Response:
    await here.service.delete(here.act.tournament.id, here.act.caller)
    return redirect(request, "/")
