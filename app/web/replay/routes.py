"""A replay's pages. A match's id is all that they show: never its room's."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from app.errors import NotFound
from app.replay.advice import whose_choice
from app.replay.timeline import Timeline
from app.rooms.actions import lifecycle
from app.rooms.actions.draft import Draft
from app.rooms.keys import token_hash
from app.web.http.bodies import whole_number
from app.web.http.identity import BrowserToken, set_cookie
from app.web.http.limits import address_of
from app.web.http.long_json import with_long_list
from app.web.rendering.pages import entry_page, page, redirect
from app.web.replay import viewpoints
from app.web.site import site_of
from engine.entries import Json
from engine.record import Record

router = APIRouter(include_in_schema=False)

_UNLISTED = {"X-Robots-Tag": "noindex"}


async def _open(request: Request, match_id: str) -> Timeline:
    return await site_of(request).timelines.open(match_id, address_of(request))


OpenTimeline = Annotated[Timeline, Depends(_open)]


@router.get("/m/{match_id}")
async def replay(request: Request, timeline: OpenTimeline) -> Response:
    """`at` is the position, `as` the point of view, and `ask` adds the bot's ranking."""
    site, query = site_of(request), {"at": "0", "as": "all", **request.query_params}
    at, viewpoint = whole_number(query, "at"), viewpoints.find_viewpoint(timeline, query["as"])
    if at > timeline.last:
        raise NotFound(
            "no_such_position", "This replay’s positions go from 0 to %(last)s.", last=timeline.last
        )
    position, presenter = timeline.position(at), site.kits[timeline.game.id].presenter
    chooser, advice = whose_choice(timeline, position, viewpoint.seat), None
    if "ask" in query and chooser is not None:
        site.adviser.require_room(address_of(request))
        site.limits.advice.count(address_of(request))
        advice = await site.adviser.advise(address_of(request), timeline, position, chooser)
    regions = presenter.regions(viewpoints.scene_at(timeline, position, viewpoint))
    is_step = "hx-request" in request.headers
    response = page(
        request,
        "replay/screen.html" if is_step else "replay/page.html",
        is_step=is_step,
        timeline=timeline,
        game=timeline.game,
        presenter=presenter,
        position=position,
        viewpoint=viewpoint,
        viewpoints=viewpoints.viewpoints_of(timeline),
        regions={region.id: region.html() for region in regions},
        log=viewpoints.log_at(presenter, timeline, position, viewpoint),
        can_ask=chooser is not None,
        advice=advice,
        first_of_several="first" in query,
        read_as_legacy="legacy" in query,
    )
    response.headers.update(_UNLISTED)
    response.headers.add_vary_header("HX-Request")
    return response


@router.get("/m/{match_id}/record")
async def download(request: Request, timeline: OpenTimeline) -> Response:
    ending: Json = {} if timeline.unfinished else {"ending": timeline.heading.ending}
    heading = Record(timeline.game, timeline.options, timeline.heading.players, ()).to_json()
    text = await with_long_list(request, heading | ending, "log", timeline.log())
    attachment = f'attachment; filename="{timeline.game.id}-{timeline.heading.id}.json"'
    return Response(f"{text}\n", 200, {**_UNLISTED, "Content-Disposition": attachment}, "application/json")


@router.get("/m/{match_id}/again")
async def offer_again(request: Request, timeline: OpenTimeline) -> Response:
    response = entry_page(request, "replay/again.html", timeline=timeline, game=timeline.game)
    response.headers.update(_UNLISTED)
    return response


@router.post("/m/{match_id}/again")
async def play_again(request: Request, timeline: OpenTimeline, token: BrowserToken) -> Response:
    site, names = site_of(request), timeline.names
    site.limits.rooms.count(address_of(request))
    room = lifecycle.new_room(timeline.game, timeline.options, token_hash(token), timeline.deals)

    def set_up(draft: Draft) -> None:
        lifecycle.set_take_backs(draft, token_hash(token), True)
        draft.announce("set_deal", num=len(names))

    response = redirect(request, f"/r/{(await site.rooms.create(room, set_up)).id}")
    set_cookie(response, token, request)
    return response
