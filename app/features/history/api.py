"""The API for a player's matches. Fields may be added, and never renamed or removed."""

from fastapi import Request
from typing_extensions import TypedDict

from app.errors import Unidentified
from app.features.history import queries
from app.features.history.paging import history_page
from app.store.values import Termination
from app.web.api.router import api_router
from app.web.api.schemas import MatchResult
from app.web.http.door import AnyCaller
from app.web.http.links import site_address
from app.web.site import site_of

router = api_router()


class PastMatch(TypedDict):
    room: str
    match: int
    game: str
    players: list[str]
    seat: int
    result: MatchResult
    ending: Termination
    replay: str | None
    retried: bool
    counts: bool


class Matches(TypedDict):
    matches: list[PastMatch]
    next: str | None


@router.get("/api/me/matches")
async def my_matches(request: Request, caller: AnyCaller, before: str = "") -> Matches:
    """The finished matches of the token's player, newest first. `next` is the following page's path."""
    if caller is None:
        raise Unidentified("no_token", "That needs a token, and none came with it.")
    site, page = site_of(request), await history_page(request, caller.ids, before)
    replays = f"{site_address(request, site.settings)}/m/" if "replays" in site.features else None
    following = page.next and f"{site.settings.root}/api/me/matches?before={page.next}"
    return {"matches": [_described(each, replays) for each in page.matches], "next": following}


def _described(past: queries.PastMatch, replays: str | None) -> PastMatch:
    match = past.heading
    return {
        "room": past.room_id,
        "match": match.number,
        "game": match.game,
        "players": list(match.players),
        "seat": past.place.seat,
        "result": {"finished": True, "scores": list(match.scores), "winners": list(match.winners)},
        "ending": match.ending or "played",
        "replay": replays and replays + match.id,
        "retried": match.policy.starts_midway,
        "counts": past.outcome != "uncounted",
    }
