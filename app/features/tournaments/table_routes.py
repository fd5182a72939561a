"""What the organiser does about one table: ending it, correcting its result, and its chat."""

from fastapi import Request, Response

from app.errors import nothing_here
from app.features.tournaments import actions, rooms
from app.features.tournaments.board import live_scores, table_row
from app.features.tournaments.kit import unscored_in
from app.features.tournaments.standings import DRAW, WIN
from app.features.tournaments.values import Table
from app.features.tournaments.visits import TournamentVisit, Visit
from app.rooms.actions import lifecycle
from app.web.http.bodies import FormFields, whole_number
from app.web.http.door import page_router
from app.web.rendering.pages import entry_page, redirect, unlisted
from app.web.site import site_of
from engine.refusals import Malformed

router = page_router()
DUEL_RESULTS = {"first": (WIN, 0), "second": (0, WIN), "draw": (DRAW, DRAW), "neither": (0, 0)}


def _table(here: Visit, room_id: str) -> Table:
    here.act.require_organiser()
    for table in here.act.tournament.tables:
        if table.room_id == room_id:
            return table
    raise nothing_here()


@router.get("/t/{tournament_id}/tables/{room_id}")
async def show_table(request: Request, here: TournamentVisit, room_id: str) -> Response:
    site, state, table = site_of(request), here.act.state, _table(here, room_id)
    live = await site.rooms.open(room_id) if table.has_room else None
    shown = entry_page(
        request,
        "features/tournaments/table.html",
        state=state,
        table=table,
        row=table_row(site, state, table, await live_scores(site, state)),
        unscored=unscored_in(site.kits[state.game.id], live.state.playing if live else None),
        absent=await live.do(lifecycle.absentees) if live else (),
        chat_off=live and live.state.room.chat_off,
    )
    return unlisted(shown)


@router.post("/t/{tournament_id}/tables/{room_id}")
async def end_table(request: Request, here: TournamentVisit, room_id: str, form: FormFields) -> Response:
    """With a `loser` or a `draw`, that is the result whoever was there."""
    site, state, table = site_of(request), here.act.state, _table(here, room_id)
    loser = whole_number(form, "loser") if "loser" in form else None
    live = await site.rooms.open(table.room_id)
    is_draw = state.is_duel and loser is None and "draw" in form
    was_ended = await live.do(rooms.end, loser, is_draw, site.kits[state.game.id])
    if was_ended and is_draw:
        await here.change(actions.rule, room_id, DUEL_RESULTS["draw"])
    elif was_ended and loser is not None and 1 - loser in live.state.room.matches[-1].absent:
        await here.change(actions.rule, room_id, DUEL_RESULTS["first" if loser else "second"])
    return redirect(request, here.path)


@router.post("/t/{tournament_id}/tables/{room_id}/result")
async def correct(request: Request, here: TournamentVisit, room_id: str, form: FormFields) -> Response:
    table = _table(here, room_id)
    await here.change(actions.rule, room_id, None if "as_played" in form else _points(here, table, form))
    return redirect(request, here.path)


def _points(here: Visit, table: Table, form: dict[str, str]) -> tuple[float, ...]:
    if not here.act.state.is_duel:
        seats = enumerate(table.entrants)
        return tuple(0 if entrant is None else _signed(form, f"seat_{seat}") for seat, entrant in seats)
    if form.get("result") not in DUEL_RESULTS:
        raise Malformed("bad_points", "Choose one of the results.")
    return DUEL_RESULTS[form["result"]]


def _signed(form: dict[str, str], name: str) -> int:
    typed = form.get(name, "").strip()
    return (-1 if typed.startswith("-") else 1) * whole_number({name: typed.removeprefix("-")}, name)


@router.post("/t/{tournament_id}/tables/{room_id}/chat")
async def switch_chat(request: Request, here: TournamentVisit, room_id: str, form: FormFields) -> Response:
    await site_of(request).rooms.do_in_each([_table(here, room_id).room_id], rooms.set_chat, "on" in form)
    return redirect(request, f"{here.path}/tables/{room_id}")
