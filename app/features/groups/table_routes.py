"""Starting a table, a challenge or a tournament from a group's page."""

from fastapi import Request, Response

from app.errors import nothing_here
from app.features.groups.board import tournament_of
from app.features.groups.queries import members, rooms
from app.features.groups.service import MembersVisit, Visit
from app.features.tournaments.actions import Plan, enter
from app.features.tournaments.kit import presets_of
from app.features.tournaments.service import Tournaments
from app.rooms.actions import lifecycle, over_days
from app.rooms.actions.draft import Draft
from app.rooms.keys import room_id_in
from app.rooms.roster import Visitor
from app.store.values import Room
from app.web.feature import service_of
from app.web.http.bodies import FormFields, whole_number
from app.web.http.door import ActingCaller, page_router
from app.web.http.limits import address_of
from app.web.http.visits import as_author, visit_room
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

    await here.open_table(_with_house_rules(here, game), rules, rival.number)
    return redirect(request, here.group.path)


@router.post("/g/{group_id}/tables/{room_id}/sit")
async def sit(request: Request, room_id: str, here: MembersVisit) -> Response:
    live, visitor = await visit_room(request, room_id)
    await try_to_sit(live, as_author(here.request, visitor), here.place.require_member().name)
    return redirect(request, f"/r/{live.id}")


@router.post("/g/{group_id}/tables/{room_id}/decline")
async def decline(request: Request, room_id: str, here: MembersVisit) -> Response:
    await here.change(rooms.decline, room_id_in(room_id) or "")
    return redirect(request, here.group.path)


@router.post("/g/{group_id}/tables/{room_id}/withdraw")
async def withdraw(request: Request, room_id: str, here: MembersVisit) -> Response:
    live, visitor = await visit_room(request, room_id)
    await live.do(_delete_unless_begun, visitor)
    return redirect(request, here.group.path)


def _delete_unless_begun(draft: Draft, visitor: Visitor) -> None:
    if not draft.room.matches:
        lifecycle.delete(draft, visitor)


@router.post("/g/{group_id}/tournaments")
async def start_tournament(
    request: Request, form: FormFields, caller: ActingCaller, here: MembersVisit
) -> Response:
    """A group has one at a time."""
    site, group, game = here.site, here.group, here.site.game_at(form.get("game", ""))
    if "tournaments" not in site.features:
        raise nothing_here()
    if (running := await tournament_of(here)) and running.status in ("playing", "between"):
        return redirect(request, f"/t/{running.tournament.id}")
    options = game.options.read(group.rules.get(game.id) or presets_of(site.kits[game.id])[0].options)
    title = group.title if site.warden.allows(address_of(request)) else ""
    plan = Plan(game, options, TOURNAMENT_ROUNDS, title, TOURNAMENT_TIMER, True)
    tournaments, name = service_of(request, Tournaments), here.place.require_member().name
    made = await tournaments.create(plan, caller.player, address_of(request))
    await tournaments.change(made.id, caller, lambda act: enter(act, name))
    await site.store.write(members.amend_group, group.id, tournament=made.id)
    return redirect(request, f"/t/{made.id}")
