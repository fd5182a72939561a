"""The Watch page, and Watch TV."""

from typing import Annotated

from fastapi import Request, Response

from app.features.watching.board import Board
from app.features.watching.settings import WatchingSettings
from app.features.watching.tv import TvBots, tune_in
from app.web.feature import provided
from app.web.following.messages import GoTo, Message, Parts
from app.web.following.stream import Stream
from app.web.http.door import page_router
from app.web.rendering.pages import entry_page, redirect
from app.web.site import site_of

router = page_router()


@router.get("/watch")
async def watch(request: Request, board: Annotated[Board, provided(Board)]) -> Response:
    return entry_page(request, "features/watching/page.html", board=await board.current())


@router.get("/watch/listings")
async def follow_listings(request: Request, board: Annotated[Board, provided(Board)]) -> Response:
    async def look() -> list[Message]:
        return [Parts({"listings": await board.recent()})]

    return Stream(request, look, every=board.refresh)


async def _on_tv(request: Request, watching: str = "") -> str:
    site = site_of(request)
    game_id, bots = next(iter(site.extras(TvBots).items()))
    return (await tune_in(site.rooms, site.game_at(game_id), bots.levels, watching)).id


def _tuned_to(request: Request, room_id: str) -> str:
    return f"/r/{room_id}?tv{'&big' * ('big' in request.query_params)}"


@router.get("/tv")
async def tv(request: Request) -> Response:
    return redirect(request, _tuned_to(request, await _on_tv(request)))


@router.get("/tv/next")
async def next_on_tv(request: Request, watching: str = "") -> Response:
    """A page follows this only while the match that it is `watching` has ended or stalled."""
    settings = site_of(request).settings

    async def look() -> list[Message]:
        room_id = await _on_tv(request, watching)
        return [] if room_id == watching else [GoTo(settings.root + _tuned_to(request, room_id))]

    return Stream(request, look, every=settings.of(WatchingSettings).tv_pause / 2)
