"""Finding the replay that a request asks for."""

from typing import Annotated

from fastapi import Depends, Request

from app.errors import NotFound
from app.features.replays.cache import TimelineCache
from app.features.replays.timeline import Position, Timeline
from app.store.loading import room_of
from app.web.feature import provided
from app.web.http.limits import address_of
from app.web.http.visits import require_no_spoiler
from app.web.site import site_of


async def _open(
    request: Request, match_id: str, timelines: Annotated[TimelineCache, provided(TimelineCache)]
) -> Timeline:
    timeline = await timelines.open(match_id, address_of(request))
    if secret := timeline.heading.policy.secret:
        await require_no_spoiler(
            request, secret, await site_of(request).store.read(room_of, timeline.heading.id)
        )
    return timeline


OpenTimeline = Annotated[Timeline, Depends(_open)]


def position_at(timeline: Timeline, at: int) -> Position:
    if at > timeline.last:
        raise NotFound(
            "no_such_position", "This replay’s positions go from 0 to %(last)s.", last=timeline.last
        )
    return timeline.position(at)
