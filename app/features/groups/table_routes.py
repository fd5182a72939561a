"""Starting a table, a challenge or a tournament from a group's page."""

from fastapi import Request, Response

from app.errors import nothing_here
from app.features.groups.board import tournament_of
from app.features.groups.queries import members, rooms
from app.features.groups.service import MembersVisit, Visit
from app.features.tournaments.actions import Plan
from app.features.tournaments.kit import presets_of
from app.features.tournaments.service import Tournaments
from app.rooms.actions import lifecycle, over_days
from app.rooms.actions.draft import Draft
from app.store.values import Room
from app.web.feature import service_of
from app.web.http.bodies import FormFields, whole_number
from app.web.http.door import page_router
from app.web.http.limits import address_of
from app.web.http.visits import visit_room
from app.web.rendering.pages import redirect
from app.web.room.option_forms import optional_number
from app.web.room.sitting import try_to_sit
from engine.game import AnyGame

router = page_router()

TOURNAMENT_ROUNDS, TOURNAMENT_TIMER = 3, 60


def _with_house_rules(here: Visit, game: AnyGame) -> Room:
    return lifecycle.new_room(game, game.options.read(here.group.rules.get(game.id, {})), here.ids[0])


@router.post("/g/{group_id}/tables")
async def start_table(request: Request, form: FormFields, here: MembersVisit) -> Response:
    room = _with_house_rules(here, here.site.game_at(form.get("game", "")))
    live = await here.open_table(room, lambda draft: lifecycle.set_take_backs(draft, here.ids[0], True))
    return redirect(request, f"/r/{live.id}")


@router.post("/g/{group_id}/challenges")
async def challenge(request: Request, form: FormFields, here: MembersVisit) -> Response:
    game, host = here.site.game_at(form.get("game", "")), here.ids[0]
    rival = await here.site.store.read(members.numbered, here.group.id, whole_number(form, "member"))

    def rules(draft: Draft) -> None:
        over_days.set_days(draft, host, optional_number(form, "move_days"))
        lifecycle.set_starts_with(draft, host, 2)

    live = await here.open_table(_with_house_rules(here, game), rules, rival.number)
    # Nobody need wait in the lobby of a match over days.
    return redirect(request, here.group.path if live.state.room.move_days else f"/r/{live.id}")


@router.post("/g/{group_id}/tables/{room_id}/sit")
async def sit(request: Request, room_id: str, here: MembersVisit) -> Response:
    live, visitor = await visit_room(request, room_id)
    await try_to_sit(live, visitor, here.place.require_member().name)
    return redirect(request, f"/r/{live.id}")


@router.post("/g/{group_id}/tables/{room_id}/decline")
async def decline(request: Request, room_id: str, here: MembersVisit) -> Response:
    live, _visitor = await visit_room(request, room_id)
    if await here.site.store.read(rooms.is_challenge_to, here.place, live.id):
        await live.do(_delete_unless_begun)
    return redirect(request, here.group.path)


def _delete_unless_begun(draft: Draft) -> None:
    draft.deletes_room = not draft.room.matches


@router.post("/g/{group_id}/tournaments")
async def start_tournament(request: Request, form: FormFields, here: MembersVisit) -> Response:
    """A group has one at a time."""
    site, group, game = here.site, here.group, here.site.game_at(form.get("game", ""))
    if "tournaments" not in site.features:
        raise nothing_here()
    if (running := await tournament_of(here)) and running.status in ("playing", "between"):
        return redirect(request, f"/t/{running.tournament.id}")
    options = game.options.read(group.rules.get(game.id) or presets_of(site.kits[game.id])[0].options)
    plan = Plan(game, options, TOURNAMENT_ROUNDS, group.title, TOURNAMENT_TIMER, True)
    made = await service_of(request, Tournaments).create(plan, here.ids[0], address_of(request))
    await site.store.write(members.amend_group, group.id, tournament=made.id)
    return redirect(request, f"/t/{made.id}")
