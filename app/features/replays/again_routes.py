"""Playing a replay's cards again: its deal from the start, or the match from one of its positions."""

from typing import Annotated

from fastapi import Request, Response

from app.errors import TooLarge
from app.features.replays.opening import OpenTimeline, position_at
from app.features.replays.rooms import open_again, open_retry
from app.features.replays.settings import ReplaySettings
from app.features.replays.uploader import Uploader
from app.rooms.names import read_name
from app.web.feature import provided
from app.web.http.bodies import FormFields, whole_number
from app.web.http.door import ActingCaller, page_router
from app.web.http.limits import address_of
from app.web.pages.names import remembered_name
from app.web.rendering.pages import entry_page, redirect, unlisted
from app.web.site import site_of
from engine.refusals import Refusal

router = page_router()

_BYTES_AN_ENTRY = 80  # about, once stored


@router.get("/m/{match_id}/again")
async def offer_again(request: Request, timeline: OpenTimeline) -> Response:
    return unlisted(entry_page(request, "features/replays/again.html", timeline=timeline, game=timeline.game))


@router.post("/m/{match_id}/again")
async def play_again(request: Request, timeline: OpenTimeline, caller: ActingCaller) -> Response:
    site = site_of(request)
    site.limits.rooms.count(address_of(request))
    live = await open_again(site.rooms, caller.player, timeline)
    return redirect(request, f"/r/{live.id}")


@router.post("/m/{match_id}/retry")
async def retry(
    request: Request,
    timeline: OpenTimeline,
    form: FormFields,
    caller: ActingCaller,
    uploader: Annotated[Uploader, provided(Uploader)],
) -> Response:
    site, address, game = site_of(request), address_of(request), timeline.game
    position, seat = position_at(timeline, whole_number(form, "at")), whole_number(form, "seat")
    name = read_name(remembered_name(form, caller))
    if seat >= len(timeline.names) or not game.awaited(position.state):
        raise Refusal("no_move", "Nobody has a move to make here.")
    if position.seq > (most := site.settings.of(ReplaySettings).max_review_entries):
        raise TooLarge(
            "too_long_to_retry", "A match can be tried again only from its first %(most)s moves.", most=most
        )
    site.limits.rooms.count(address)
    uploader.stored_bytes.count(address, position.seq * _BYTES_AN_ENTRY)
    live = await open_retry(site.rooms, caller.player, name, seat, timeline, position, address)
    return redirect(request, f"/r/{live.id}")
