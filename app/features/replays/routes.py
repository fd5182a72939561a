"""A replay's pages. A match's id is all that they show: never its room's."""

from typing import Annotated

from fastapi import Request, Response

from app.features.replays import viewpoints
from app.features.replays.advice import Adviser, whose_choice
from app.features.replays.opening import OpenTimeline, position_at
from app.web.feature import provided
from app.web.http.bodies import whole_number
from app.web.http.door import page_router
from app.web.http.limits import address_of
from app.web.http.records import attachment, record_text
from app.web.rendering.pages import page, unlisted
from app.web.site import site_of

router = page_router()


@router.get("/m/{match_id}")
async def replay(
    request: Request, timeline: OpenTimeline, adviser: Annotated[Adviser, provided(Adviser)]
) -> Response:
    """`at` is the position, `as` the point of view, and `ask` adds the bot's ranking."""
    site, query = site_of(request), {"at": "0", "as": "all", **request.query_params}
    at, viewpoint = whole_number(query, "at"), viewpoints.find_viewpoint(timeline, query["as"])
    position, kit = position_at(timeline, at), site.kits[timeline.game.id]
    chooser, advice = whose_choice(timeline, position, viewpoint.seat), None
    if "ask" in query and chooser is not None:
        advice = await adviser.advise(address_of(request), timeline, position, chooser)
    regions = kit.presenter.regions(viewpoints.scene_at(timeline, position, viewpoint))
    is_step = "hx-request" in request.headers
    response = page(
        request,
        "features/replays/screen.html" if is_step else "features/replays/page.html",
        is_step=is_step,
        timeline=timeline,
        game=timeline.game,
        presenter=kit.presenter,
        position=position,
        viewpoint=viewpoint,
        viewpoints=viewpoints.viewpoints_of(timeline),
        regions={region.id: region.html() for region in regions},
        log=viewpoints.log_at(kit.presenter, timeline, position, viewpoint),
        chooser=chooser,
        advice=advice,
        first_of_several="first" in query,
        read_as_legacy="legacy" in query,
    )
    response.headers.add_vary_header("HX-Request")
    return unlisted(response)


@router.get("/m/{match_id}/record")
async def download(request: Request, timeline: OpenTimeline) -> Response:
    text = await record_text(request, timeline.heading, timeline.log(), is_over=not timeline.unfinished)
    headers = attachment(f"{timeline.game.id}-{timeline.heading.id}.json")
    return Response(f"{text}\n", 200, headers, "application/json")
