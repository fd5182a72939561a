"""The API for groups."""

from fastapi import Request
from typing_extensions import TypedDict

from app.features.groups.queries import members, owning, rooms, seasons
from app.features.groups.service import Groups, Visit, visit
from app.web.api.new_rooms import room_as_asked
from app.web.api.router import api_router, made
from app.web.api.schemas import Body, NewRoom
from app.web.feature import service_of
from app.web.http.door import acting_caller, acting_token
from app.web.http.limits import address_of

router = api_router()

MOST_ROOMS = 200


class NewGroup(Body):
    title: str
    name: str


class NewMember(Body):
    name: str
    key: str = ""


class NewSeason(Body):
    season: int


class GroupMade(TypedDict):
    id: str
    url: str
    key: str
    token: str


class Joined(TypedDict):
    member: int
    token: str


class Left(TypedDict):
    left: int


class TableMade(TypedDict):
    id: str
    url: str


class GroupState(TypedDict):
    title: str
    season: int
    owner: int
    members: list[dict[str, int | str]]
    rooms: list[dict[str, str]]
    standings: dict[str, list[dict[str, int]]]


@router.post("/api/groups", status_code=201)
async def make_group(request: Request, body: NewGroup) -> GroupMade:
    """The caller is its owner, and member 0. `url` is the link to join by."""
    owner = (await acting_caller(request)).player
    group = await service_of(request, Groups).create(address_of(request), body.title, [(owner, body.name)])
    return {**made(request, group.path_to_join), "id": group.id, "key": group.key}


@router.get("/api/groups/{group_id}")
async def get_group(request: Request, group_id: str, season: int | None = None) -> GroupState:
    """For members. The standings are those of `season`, by default the present one."""
    return await _described(await visit(request, group_id), season)


async def _described(here: Visit, season: int | None = None) -> GroupState:
    here.place.require_member()
    group, read = here.group, here.site.store.read
    season = group.season if season is None else season
    group.require_season(season)
    tables = {game: await read(seasons.table_of, group, season, game) for game in here.site.kits}
    return {
        "title": group.title,
        "season": season,
        "owner": group.owner,
        "members": [
            {"member": each.number, "name": each.name} for each in await read(members.present, group.id)
        ],
        "rooms": [
            {"room": room.id, "game": room.game, "status": room.status}
            for room, *_ in await read(rooms.open_tables, here.place, here.ids, MOST_ROOMS)
        ],
        "standings": {
            game: [
                {"member": each.member, "played": each.played, "won": each.won, "drawn": each.drawn}
                for each in table
            ]
            for game, table in tables.items()
        },
    }


@router.post("/api/groups/{group_id}/members", status_code=201)
async def join_group(request: Request, group_id: str, body: NewMember) -> Joined:
    """A caller who has joined gets the same number again."""
    here = await visit(request, group_id)
    member = await here.join(await acting_caller(request), body.name, body.key)
    return {"member": member, "token": acting_token(request)}


@router.delete("/api/groups/{group_id}/members/{member}")
async def remove_member(request: Request, group_id: str, member: int) -> Left:
    """Oneself, or as the owner anyone."""
    await (await visit(request, group_id)).change(members.remove, member)
    return {"left": member}


@router.post("/api/groups/{group_id}/rooms", status_code=201)
async def make_group_room(request: Request, group_id: str, body: NewRoom) -> TableMade:
    """For members. The caller is its host, in seat 0."""
    (here := await visit(request, group_id)).place.require_member()
    live = await here.open_table(*room_as_asked(body, here.ids[0]))
    live.count_present(here.ids[0], live.settings.request_presence)
    return {"id": live.id, "url": made(request, f"/r/{live.id}")["url"]}


@router.post("/api/groups/{group_id}/seasons")
async def start_season(request: Request, group_id: str, body: NewSeason) -> GroupState:
    """Owner only. It must be the next one."""
    here = await visit(request, group_id)
    await here.change(owning.start_season, body.season, here.settings.max_seasons)
    return await _described(await visit(request, group_id))
