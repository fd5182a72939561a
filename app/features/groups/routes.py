"""Making and joining a group, and reading its pages."""

from fastapi import Request, Response
from markupsafe import Markup

from app.errors import NotAllowed
from app.features.groups.board import board_html, read_board
from app.features.groups.queries import board, claims, members, seasons
from app.features.groups.service import Groups, GroupVisit, MembersVisit, Visit, visit
from app.features.groups.values import Place
from app.players.callers import Caller
from app.rooms.actions.draft import Draft
from app.rooms.names import LONGEST_TITLE
from app.store.values import Member
from app.web.feature import service_of
from app.web.following.messages import GoTo, Message, Parts, Reload
from app.web.following.stream import Stream
from app.web.http.bodies import FormFields, whole_number
from app.web.http.door import ActingCaller, AnyCaller, page_router
from app.web.http.limits import address_of
from app.web.http.links import qr_file, shared_link
from app.web.http.refusals import status_of
from app.web.http.visits import RoomVisit
from app.web.language.words import listed
from app.web.rendering.pages import entry_page, redirect, render, unlisted
from app.web.site import site_of
from engine.refusals import Refusal

router = page_router()


def group_page(here: Visit, name: str, refusal: Refusal | None = None, /, **context: object) -> Response:
    status, template = status_of(refusal) if refusal else 200, f"features/groups/{name}.html"
    return unlisted(
        entry_page(here.request, template, status=status, place=here.place, refusal=refusal, **context)
    )


async def _places(request: Request, caller: Caller | None) -> list[Place]:
    return (
        await site_of(request).store.read(members.places_of, caller.ids) if caller and caller.is_known else []
    )


async def own_groups(request: Request, caller: Caller | None) -> Markup:
    places = await _places(request, caller)
    return render(request, "features/groups/own.html", places=places) if places else Markup()


async def before_forgetting(request: Request, caller: Caller | None) -> Markup:
    return render(request, "features/groups/forgetting.html") if await _places(request, caller) else Markup()


@router.get("/groups")
async def list_groups(request: Request, caller: AnyCaller) -> Response:
    return await _list_page(request, caller, {})


async def _list_page(
    request: Request, caller: Caller | None, typed: dict[str, str], refusal: Refusal | None = None
) -> Response:
    own, status = await own_groups(request, caller), status_of(refusal) if refusal else 200
    return entry_page(
        request,
        "features/groups/new.html",
        status=status,
        own=own,
        was_deleted="deleted" in request.query_params,
        typed=typed,
        refusal=refusal,
    )


@router.post("/groups")
async def make_group(request: Request, form: FormFields, caller: ActingCaller) -> Response:
    groups, owner = service_of(request, Groups), (caller.player, form.get("name", ""))
    try:
        group = await groups.create(address_of(request), form.get("title", ""), [owner])
    except Refusal as refusal:
        return await _list_page(request, caller, form, refusal)
    return redirect(request, group.path)


@router.post("/r/{room_id}/group")
async def make_from_match(request: Request, here: RoomVisit, caller: ActingCaller) -> Response:
    """Whoever taps second is taken to the same group."""
    state = here.live.state
    maker = next((each for each in state.roster.people if each.player in caller.ids), None)
    if maker is None or not state.room.matches:
        raise NotAllowed("not_seated", "You have no seat at this table, so you can only watch.")
    people = [
        (each.player, each.name) for each in sorted(state.roster.people, key=maker.__ne__) if each.player
    ]
    title = listed(name for _, name in people)[:LONGEST_TITLE]
    group = await service_of(request, Groups).create(
        address_of(request), title, people, state.room.matches[-1].id
    )
    if (await visit(request, group.id)).group.key == group.key:
        await here.live.do(_announce, maker)
    return redirect(request, group.path)


def _announce(draft: Draft, maker: Member) -> None:
    draft.announce("group_made", name=maker)


@router.get("/g/{group_id}")
async def show_group(request: Request, here: GroupVisit, key: str = "") -> Response:
    if not here.place.member:
        return await join_page(here, key)
    link = shared_link(request, here.site.settings, here.group.path_to_join)
    return group_page(here, "page", board=await board_html(here, await read_board(here)), link=link)


async def join_page(here: Visit, key: str, refusal: Refusal | None = None, name: str = "") -> Response:
    may_join = here.place.is_invited or here.group.is_key(key)
    if key and not may_join:
        here.site.limits.misses.count(address_of(here.request))
    claim = await here.site.store.read(claims.made_by, here.group.id, here.ids)
    name = name or (here.place.own.name if here.place.own else "")
    return group_page(here, "join", refusal, key=key, may_join=may_join, claim=claim, name=name)


@router.get("/g/{group_id}/qr.svg")
async def qr_to_join(request: Request, here: MembersVisit) -> Response:
    return Response(
        qr_file(shared_link(request, here.site.settings, here.group.path_to_join).url),
        media_type="image/svg+xml",
    )


@router.get("/g/{group_id}/news")
async def follow_group(request: Request, group_id: str, here: MembersVisit) -> Response:
    """The maker of a live challenge waits on this page, and is taken to the table once it is accepted."""
    challenges: set[str] = set()

    async def look() -> list[Message]:
        now = await visit(request, group_id)
        if (now.group.key, now.group.title) != (here.group.key, here.group.title):
            return [Reload()]
        shown = await read_board(now)
        for room, challenged, _ in shown.tables:
            if room.id in challenges and room.status == "playing":
                return [GoTo(f"{now.site.settings.root}/r/{room.id}")]
            if challenged and challenged.player not in now.ids and not room.move_days:
                challenges.add(room.id)
        return [Parts({"group-board": await board_html(now, shown)})]

    return Stream(request, look, every=here.settings.group_refresh)


@router.post("/g/{group_id}/join")
async def join(request: Request, form: FormFields, caller: ActingCaller, here: GroupVisit) -> Response:
    try:
        await here.join(caller, form.get("name", ""), form.get("key", ""))
    except Refusal as refusal:
        return await join_page(here, form.get("key", ""), refusal, form.get("name", ""))
    return redirect(request, here.group.path)


@router.post("/g/{group_id}/remove")
async def remove(request: Request, form: FormFields, here: GroupVisit) -> Response:
    await here.change(members.remove, number := whole_number(form, "member"))
    has_left = here.place.own and here.place.own.number == number
    return redirect(request, "/groups" if has_left else f"{here.group.path}/members")


@router.post("/g/{group_id}/telling")
async def set_telling(request: Request, form: FormFields, here: MembersVisit) -> Response:
    await here.site.store.write(members.amend, here.place.require_member(), wants_telling="on" in form)
    return redirect(request, f"{here.group.path}#telling")


@router.get("/g/{group_id}/members")
async def list_members(here: MembersVisit) -> Response:
    return group_page(here, "members", people=await here.site.store.read(members.present, here.group.id))


@router.get("/g/{group_id}/members/{number}")
async def show_member(here: MembersVisit, number: int) -> Response:
    person = await here.site.store.read(members.numbered, here.group.id, number)
    rivals = await here.site.store.read(seasons.rivals_of, person)
    duels = [game for game in here.site.games if game.players[-1] == 2]
    return group_page(here, "member", person=person, rivals=rivals, duels=duels)


@router.get("/g/{group_id}/seasons/{season}")
async def show_season(here: MembersVisit, season: int) -> Response:
    here.group.require_season(season)
    figures = await here.site.store.read(board.season_of, here.place, season, here.site.games)
    return group_page(here, "season", season=season, figures=figures)
