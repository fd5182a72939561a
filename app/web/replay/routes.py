"""A replay's pages. A match's id is all that they show: never its room's."""

import asyncio
import json
from typing import NamedTuple, cast

from fastapi import APIRouter, Request, Response

from app.rooms import lifecycle
from app.rooms.draft import Draft
from app.rooms.errors import NotFound, TooMany
from app.rooms.keys import new_token, token_hash
from app.store.replays import save_upload
from app.web.identity import cookie_token, set_cookie
from app.web.intake import read_body, whole_number
from app.web.limits import address_of
from app.web.pages.page import page, redirect
from app.web.presenters import PRESENTERS
from app.web.refusals import status_of
from app.web.regions import render
from app.web.replay import uploads, viewing
from app.web.replay.advice import Adviser, whose_choice
from app.web.replay.library import Library
from app.web.replay.timeline import Timeline
from app.web.site import Site, site_of
from engine.refusals import Refusal

router = APIRouter(include_in_schema=False)

_UNLISTED = {"X-Robots-Tag": "noindex"}


class Replays(NamedTuple):
    library: Library
    adviser: Adviser
    checking: asyncio.Lock  # one upload at a time, and apart from the library, which must not wait for it

    @classmethod
    def of(cls, site: Site) -> "Replays":
        return cls(Library(site), Adviser(site), asyncio.Lock())


def _replays(request: Request) -> Replays:
    return cast(Replays, request.app.state.replays)


async def _open(request: Request, match_id: str) -> Timeline:
    return await _replays(request).library.open(match_id)


@router.api_route("/m/{match_id}", methods=["GET", "HEAD"])
async def replay(request: Request, match_id: str) -> Response:
    """`at` is the position, `as` the point of view, and `ask` adds the bot's ranking."""
    timeline, query = await _open(request, match_id), {"at": "0", "as": "all", **request.query_params}
    at, eyes = whole_number(query, "at"), viewing.find_eyes(timeline, query["as"])
    if at > timeline.last:
        raise NotFound("no_such_position", f"This replay’s positions go from 0 to {timeline.last}.")
    position, presenter = timeline.position(at), PRESENTERS[timeline.game.id]
    chooser, advice = whose_choice(timeline, position, eyes.seat), None
    if "ask" in query and chooser is not None:
        advice = await _replays(request).adviser.advise(timeline, position, chooser, address_of(request))
    regions = presenter.regions(viewing.scene_at(timeline, position, eyes))
    is_step = "hx-request" in request.headers
    response = page(
        request,
        "replay/screen.html" if is_step else "replay/page.html",
        is_step=is_step,
        timeline=timeline,
        game=timeline.game,
        presenter=presenter,
        position=position,
        eyes=eyes,
        every_eyes=viewing.every_eyes(timeline),
        regions={region.id: render(region) for region in regions},
        log=viewing.log_at(timeline, position, eyes),
        can_ask=chooser is not None,
        advice=advice,
        first_of_several="first" in query,
    )
    response.headers.update({**_UNLISTED, "Vary": "HX-Request"})
    return response


@router.get("/m/{match_id}/record")
async def download(request: Request, match_id: str) -> Response:
    timeline = await _open(request, match_id)
    ending = {} if timeline.unfinished else {"ending": timeline.heading.ending}
    text = await asyncio.to_thread(json.dumps, {**timeline.record.to_json(), **ending})
    attachment = f'attachment; filename="{timeline.game.id}-{timeline.heading.id}.json"'
    return Response(f"{text}\n", 200, {**_UNLISTED, "Content-Disposition": attachment}, "application/json")


@router.get("/m/{match_id}/again")
async def offer_again(request: Request, match_id: str) -> Response:
    timeline = await _open(request, match_id)
    response = page(request, "replay/again.html", timeline=timeline, game=timeline.game)
    response.headers.update(_UNLISTED)
    return response


@router.post("/m/{match_id}/again")
async def play_again(request: Request, match_id: str) -> Response:
    site, timeline = site_of(request), await _open(request, match_id)
    site.limits.rooms.count(address_of(request))
    token, names = cookie_token(request) or new_token(), timeline.names
    room = lifecycle.new_room(timeline.game, timeline.record.options, token_hash(token), timeline.deals)

    def set_up(draft: Draft) -> None:
        draft.announce(f"These cards come from a replay. Seat {len(names)} players to get the same hands.")

    response = redirect(request, f"/r/{(await site.rooms.create(room, set_up)).id}")
    set_cookie(response, token, request, site.settings)
    return response


@router.api_route("/replays", methods=["GET", "HEAD"])
async def upload_form(request: Request) -> Response:
    return _upload_page(request)


@router.post("/replays")
async def upload(request: Request) -> Response:
    site, sent = site_of(request), None
    try:
        body = await read_body(request, site.settings.max_record_bytes)
        sent = await asyncio.to_thread(uploads.read_sent, request.headers.get("content-type", ""), body)
        site.limits.rooms.count(address_of(request))
        async with _replays(request).checking:
            checked = await asyncio.to_thread(uploads.check, sent, site.settings.max_match_entries)
        match_id = await site.store.write(save_upload, checked.upload)
    except Refusal as refusal:
        return _upload_page(request, refusal, sent)
    return redirect(request, f"/m/{match_id}{'?first' if checked.more_followed else ''}")


def _upload_page(
    request: Request, refusal: Refusal | None = None, sent: uploads.Sent | None = None
) -> Response:
    response = page(
        request,
        "replay/upload.html",
        status=status_of(refusal) if refusal else 200,
        refusal=refusal,
        pasted=sent.data.decode(errors="replace") if sent and sent.pasted else "",
        retention_days=site_of(request).settings.retention_days,
    )
    if isinstance(refusal, TooMany):
        response.headers["Retry-After"] = str(refusal.retry_after)
    return response
