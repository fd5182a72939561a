"""Finding the replay that a request asks for."""

from typing import Annotated

from fastapi import Depends, Request

from app.errors import NotFound
from app.features.replays.timeline import Position, Timeline
from app.web.http.limits import address_of
from app.web.http.visits import require_no_spoiler, visitor_of
from app.web.site import site_of


async def _open(request: Request, match_id: str) -> Timeline:
    timeline = await site_of(request).timelines.open(match_id, address_of(request))
    if timeline.heading.purpose == "daily":
        await require_no_spoiler(request, timeline.heading, await visitor_of(request))
    return timeline


OpenTimeline = Annotated[Timeline, Depends(_open)]


def position_at(timeline: Timeline, at: int) -> Position:
    if at > timeline.last:
        raise NotFound(
            "no_such_position", "This replay’s positions go from 0 to %(last)s.", last=timeline.last
        )
    return timeline.position(at)
