"""The JSON API. It drives the same rooms as the pages, under the same checks."""

from typing import Annotated, Any

from fastapi import Depends, Query, Request, Response, WebSocket
from pydantic import BaseModel

from app.rooms.actions import absence, lifecycle, over_days, remarks, seating, talk
from app.rooms.actions.draft import Draft
from app.store import maintenance
from app.web.api import schemas
from app.web.api.moves import make_move, take_back
from app.web.api.new_rooms import room_as_asked
from app.web.api.router import api_router, made
from app.web.api.schemas import State
from app.web.api.socket import JsonChannel
from app.web.api.state import state_text
from app.web.http.door import acting_caller, acting_token
from app.web.http.limits import address_of
from app.web.http.long_json import with_long_list
from app.web.http.records import stored_record_text
from app.web.http.tokens import token_sent
from app.web.http.visits import RoomVisit, Visit, as_author, visit_room
from app.web.push.sockets import serve_socket
from app.web.site import site_of
from engine.entries import Json
from engine.plain import plain_event
from engine.refusals import Refusal

router = api_router()


def _visit_after(model: type[BaseModel]) -> Any:
    """The visit, made only if the route's `body` is sound, since shape is checked before the caller.

    FastAPI runs dependencies before it reports on a route's own inputs. For that reason the routes that
    take a number call `visit_room` themselves.
    """

    async def visit(request: Request, room_id: str, body: model) -> Visit:  # type: ignore[valid-type]
        return await visit_room(request, room_id)

    return Depends(visit)


def _json(text: str) -> Response:
    return Response(text, media_type="application/json")


def _state(here: Visit) -> Response:
    return _json(state_text(*here))


@router.post("/api/rooms", status_code=201)
async def make_room(request: Request, body: schemas.NewRoom) -> schemas.Made:
    """Make a room. The token is its host's, who has no seat yet."""
    site, host = site_of(request), (await acting_caller(request)).player
    room, as_asked = room_as_asked(body, host)

    def set_up(draft: Draft) -> None:
        as_asked(draft)
        site.limits.rooms.count(address_of(request))

    author = as_author(request, host)
    live = await site.rooms.create(room, author.judged(set_up))
    await author.has_written_in(live)
    live.count_present(host, site.settings.request_presence)
    return made(request, f"/r/{room.id}")


@router.get("/api/rooms/{room_id}", response_model=State)
async def get_state(here: RoomVisit) -> Response:
    """The room as the caller may see it."""
    return _state(here)


@router.delete("/api/rooms/{room_id}")
async def delete_room(here: RoomVisit) -> schemas.Deleted:
    """Host only. Its link and its chat are gone. Its finished matches stay with those who played them."""
    await here.live.do(lifecycle.delete, here.visitor)
    return {"deleted": here.live.id}


@router.post("/api/rooms/{room_id}/seats", status_code=201)
async def take_seat(
    request: Request, body: schemas.NewSeat, here: Annotated[Visit, _visit_after(schemas.NewSeat)]
) -> schemas.SeatTaken:
    """Take the lowest free seat, for the caller's token or a new one. A seated caller gets the same seat."""
    live, player = here.live, here.visitor or (await acting_caller(request)).player
    seat = await as_author(request, player).do(live, seating.sit, body.name)
    live.count_present(player, live.settings.request_presence)
    return {"seat": seat, "token": token_sent(request) or acting_token(request)}


@router.delete("/api/rooms/{room_id}/seats/{seat}", response_model=State)
async def free_seat(request: Request, room_id: str, seat: int) -> Response:
    """In the lobby, by the seat's holder or the host."""
    here = await visit_room(request, room_id)
    await here.live.do(seating.stand, here.visitor, seat)
    return _state(here)


@router.post("/api/rooms/{room_id}/bots", status_code=201)
async def add_bot(
    body: schemas.NewBot, here: Annotated[Visit, _visit_after(schemas.NewBot)]
) -> schemas.BotSeated:
    """Host only."""
    return {"seat": await here.live.do(seating.add_bot, here.visitor, body.level)}


@router.post("/api/rooms/{room_id}/moves", response_model=State)
async def send_move(
    body: schemas.SentMove, here: Annotated[Visit, _visit_after(schemas.SentMove)]
) -> Response:
    """Answers once the move is on disk."""
    await make_move(here, body)
    return _state(here)


@router.post("/api/rooms/{room_id}/take-back", response_model=State)
async def take_move_back(
    body: schemas.SeenState, here: Annotated[Visit, _visit_after(schemas.SeenState)]
) -> Response:
    """In a Parachute room with `take_backs`: undo your latest lay or reserve, while `can_take_back`."""
    await take_back(here, body)
    return _state(here)


@router.post("/api/rooms/{room_id}/say", response_model=State)
async def say(
    request: Request, body: schemas.Said, here: Annotated[Visit, _visit_after(schemas.Said)]
) -> Response:
    """Table talk, for a seated player in a match. It leaves `seq` alone."""
    site_of(request).limits.chats.count(here.visitor or address_of(request))
    await here.live.do(remarks.make_remark, here.visitor, body.remark())
    return _state(here)


@router.put("/api/rooms/{room_id}/keep", response_model=State)
async def keep(body: schemas.Kept, here: Annotated[Visit, _visit_after(schemas.Kept)]) -> Response:
    """In Parachute over days: the ranks that are not given as help while the caller is not there."""
    await here.live.do(over_days.set_keep, here.visitor, body.ranks)
    return _state(here)


def _add_command(name: str, action: Any, description: str) -> None:
    @router.post(f"/api/rooms/{{room_id}}/{name}", response_model=State, name=name, description=description)
    async def command(here: RoomVisit) -> Response:
        await here.live.do(action, here.visitor)
        return _state(here)


_add_command(
    "start", lifecycle.start, "Host only. Seats keep their order and gaps close. After a match, a rematch."
)
_add_command("decline", talk.decline, "Pass on an open request for help, so that bots need not wait for you.")
_add_command("back", absence.take_over, "Take your seat back from a bot that stands in. So does a move.")
_add_command("forfeit", lifecycle.forfeit, "Leave a match for two. The other seat wins.")
_add_command("abandon", lifecycle.abandon, "Host only. End the match with no winner.")


@router.get("/api/rooms/{room_id}/events", response_model=schemas.Events)
async def get_events(request: Request, room_id: str, since: Annotated[int, Query(ge=0)] = 0) -> Response:
    """The events of this match that the caller may see, after the state whose `seq` is `since`."""
    live, visitor = await visit_room(request, room_id)
    match, seat = live.state.match, live.state.roster.seat_of(visitor)
    events = map(plain_event, match.events_for(seat, since) if match else ())
    return _json(await with_long_list(request, {"match": live.state.room.match}, "events", events))


@router.get("/api/rooms/{room_id}/odds")
async def get_odds(here: RoomVisit) -> schemas.Odds:
    """From what a spectator has seen: seat 0's chance of winning, or the base that a round is heading for."""
    number = here.live.state.room.match
    if outlook := await here.live.outlook():
        return {"match": number, "seq": outlook.seq, "outlook": outlook.value}
    raise Refusal("not_playing", "No match has begun, so there is no outlook yet.")


@router.get("/api/rooms/{room_id}/record", response_model=Json)
async def get_record(request: Request, room_id: str, match: int | None = None) -> Response:
    """The record of the latest finished match, or of an earlier one."""
    live, _ = await visit_room(request, room_id)
    found = [each for each in live.state.room.matches if each.ending and match in (None, each.number)]
    if not found:
        which = "No match" if match is None else "No match of that number"
        raise Refusal("no_record", f"{which} has finished in this room, so there is no record yet.")
    return _json(await stored_record_text(request, found[-1]))


@router.get("/healthz")
async def health(request: Request) -> schemas.Health:
    """200 when the server can take moves."""
    await site_of(request).store.write(maintenance.probe)
    return {"status": "ok"}


@router.websocket("/api/rooms/{room_id}/live")
async def live_state(socket: WebSocket, room_id: str) -> None:
    await serve_socket(socket, room_id, JsonChannel)
