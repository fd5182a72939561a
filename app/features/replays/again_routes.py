"""Playing a replay's cards again: its deal from the start, or the match from one of its positions."""

from itertools import islice

from fastapi import APIRouter, Request, Response

from app.errors import TooLarge
from app.rooms.actions import lifecycle
from app.rooms.actions.draft import Draft
from app.rooms.keys import token_hash
from app.rooms.names import read_name
from app.features.replays.rooms import Retry, open_retry
from app.web.http.bodies import FormFields, whole_number
from app.web.http.tokens import BrowserToken
from app.web.http.limits import address_of
from app.web.language.words import _
from app.web.rendering.pages import entry_page, redirect_with_cookie, unlisted
from app.features.replays.opening import OpenTimeline, position_at
from app.web.site import site_of
from engine.refusals import Refusal

router = APIRouter(include_in_schema=False)

_BYTES_AN_ENTRY = 80  # about, once stored


@router.get("/m/{match_id}/again")
async def offer_again(request: Request, timeline: OpenTimeline) -> Response:
    return unlisted(entry_page(request, "features/replays/again.html", timeline=timeline, game=timeline.game))


@router.post("/m/{match_id}/again")
async def play_again(request: Request, timeline: OpenTimeline, token: BrowserToken) -> Response:
    site, players = site_of(request), len(timeline.names)
    site.limits.rooms.count(address_of(request))
    room = lifecycle.new_room(timeline.game, timeline.options, token_hash(token), timeline.deals)

    def set_up(draft: Draft) -> None:
        lifecycle.set_take_backs(draft, token_hash(token), True)
        draft.announce("set_deal", num=players)

    live = await site.rooms.create(room._replace(table_size=players), set_up)
    return redirect_with_cookie(request, f"/r/{live.id}", token)


@router.post("/m/{match_id}/retry")
async def retry(request: Request, timeline: OpenTimeline, form: FormFields, token: BrowserToken) -> Response:
    site, address, game = site_of(request), address_of(request), timeline.game
    position, seat = position_at(timeline, whole_number(form, "at")), whole_number(form, "seat")
    name = read_name(form.get("name") or _("Player"))
    if seat >= len(timeline.names) or not game.awaited(position.state):
        raise Refusal("no_move", "Nobody has a move to make here.")
    if position.seq > (most := site.settings.max_review_entries):
        raise TooLarge(
            "too_long_to_retry", "A match can be tried again only from its first %(most)s moves.", most=most
        )
    site.limits.rooms.count(address)
    site.limits.upload_bytes.count(address, position.seq * _BYTES_AN_ENTRY)
    log = list(islice(timeline.log(), position.seq))
    wanted = Retry(game, timeline.options, len(timeline.names), timeline.deals, log, seat, name)
    live = await open_retry(site.rooms, token_hash(token), wanted, address)
    return redirect_with_cookie(request, f"/r/{live.id}", token)
