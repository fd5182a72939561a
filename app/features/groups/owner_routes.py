"""The owner's page."""

from fastapi import Request, Response

from app.features.groups.queries import owning
from app.features.groups.routes import group_page
from app.features.groups.service import MembersVisit, Visit
from app.rooms.names import read_title
from app.web.http.bodies import FormFields, whole_number
from app.web.http.door import page_router
from app.web.http.limits import address_of
from app.web.moderation import MAKER
from app.web.rendering.pages import redirect
from app.web.room.option_forms import read_options
from engine.refusals import Malformed, Refusal

router = page_router()


def _owners_page(
    here: Visit, refusal: Refusal | None = None, typed: dict[str, str] | None = None
) -> Response:
    here.place.require_owner()
    rules = [(game, game.options.read(here.group.rules.get(game.id, {}))) for game in here.site.games]
    return group_page(here, "manage", refusal, rules=rules, typed=typed or {})


@router.get("/g/{group_id}/manage")
async def manage(here: MembersVisit) -> Response:
    return _owners_page(here)


@router.post("/g/{group_id}/title")
async def rename(request: Request, form: FormFields, here: MembersVisit) -> Response:
    here.site.warden.require_allowed(address := address_of(request))
    try:
        await here.change(owning.change, title=read_title(form.get("title", "")))
    except Malformed as refusal:
        return _owners_page(here, refusal, form)
    await here.site.warden.note(here.group.path, {MAKER: address})
    return redirect(request, here.group.path)


@router.post("/g/{group_id}/rules")
async def set_rules(request: Request, form: FormFields, here: MembersVisit) -> Response:
    game = here.site.game_at(form.get("game", ""))
    try:
        await here.change(owning.set_rules, game.id, game.options.changed(read_options(game, form)))
    except Malformed as refusal:
        return _owners_page(here, refusal, form)
    return redirect(request, here.group.path)


@router.post("/g/{group_id}/key")
async def replace_key(request: Request, here: MembersVisit) -> Response:
    await here.change(owning.replace_key)
    return redirect(request, f"{here.group.path}#invitation")


@router.post("/g/{group_id}/owner")
async def hand_on(request: Request, form: FormFields, here: MembersVisit) -> Response:
    await here.change(owning.hand_on, whole_number(form, "member"))
    return redirect(request, f"{here.group.path}/members")


@router.post("/g/{group_id}/seasons")
async def start_season(request: Request, form: FormFields, here: MembersVisit) -> Response:
    await here.change(owning.start_season, season := whole_number(form, "season"), here.settings.max_seasons)
    return redirect(request, f"{here.group.path}/seasons/{season - 1}")


@router.post("/g/{group_id}/delete")
async def delete(request: Request, here: MembersVisit) -> Response:
    await here.change(owning.delete_group)
    return redirect(request, "/groups?deleted")
