"""The API for a player's own things: their matches, and the daily deal."""

from fastapi import Request

from app.errors import Unidentified
from app.rooms import daily
from app.rooms.keys import new_token, token_hash
from app.features.daily.queries import counts
from app.store.results import PastMatch
from app.web.api import schemas
from app.web.api.router import api_router
from app.web.daily.starting import daily_rules, start_daily
from app.web.http.links import site_address
from app.web.http.visits import known_bearer
from app.features.history.paging import history_page
from app.web.site import site_of

router = api_router()


@router.get("/api/me/matches")
async def my_matches(request: Request, before: str = "") -> schemas.Matches:
    """The finished matches of the token's player, newest first. `next` is the following page's path."""
    site, token = site_of(request), await known_bearer(request)
    if token is None:
        raise Unidentified("no_token", "That needs a token, and none came with it.")
    page, address = (
        await history_page(request, token_hash(token), before),
        site_address(request, site.settings),
    )
    following = page.next and f"{site.settings.root}/api/me/matches?before={page.next}"
    return {"matches": [_described(each, address) for each in page.matches], "next": following}


def _described(past: PastMatch, address: str) -> schemas.PastMatch:
    match = past.heading
    return {
        "room": past.room_id,
        "match": match.number,
        "game": match.game,
        "players": list(match.players),
        "seat": past.place.seat,
        "result": {"finished": True, "scores": list(match.scores), "winners": list(match.winners)},
        "ending": match.ending or "played",
        "replay": f"{address}/m/{match.id}",
        "retried": match.purpose == "retry",
    }


@router.post("/api/daily/{game}", status_code=201)
async def play_daily(request: Request, game: str, body: schemas.NewSeat) -> schemas.RoomMade:
    """A started room with today's deal, and the caller in seat 0. On one day it is always the same room."""
    settings, token = site_of(request).settings, await known_bearer(request) or new_token()
    live = await start_daily(request, game, token_hash(token), body.name)
    live.count_present(token_hash(token), settings.request_presence)
    return {"id": live.id, "url": f"{site_address(request, settings)}/r/{live.id}", "token": token}


@router.get("/api/daily/{game}")
async def daily_scores(request: Request, game: str) -> schemas.DailyCounts:
    """Today's date in UTC, and how many have finished with each score."""
    daily_rules(request, game)
    day = daily.today()
    found = await site_of(request).store.read(counts, game, day)
    return {"date": day, "counts": {str(score): count for score, count in found.items()}}
