"""Finding a match to watch or a lobby to join, and Watch TV."""

from collections.abc import Sequence
from time import monotonic
from typing import Annotated, NamedTuple

from fastapi import Request, Response
from markupsafe import Markup

from app.features.watching.listings import listings
from app.features.watching.settings import WatchingSettings
from app.features.watching.tv import TvBots, tune_in
from app.rooms.actions import seating
from app.rooms.live import LiveRoom
from app.web.feature import provided
from app.web.following.messages import GoTo, Message, Parts
from app.web.following.stream import Stream
from app.web.http.bodies import FormFields
from app.web.http.door import ActingCaller, page_router
from app.web.http.visits import visit_room
from app.web.language.catalogues import Language
from app.web.language.words import LANGUAGE
from app.web.pages.names import remembered_name
from app.web.rendering.pages import entry_page, redirect
from app.web.rendering.templates import macro
from app.web.site import Site, site_of
from engine.game import AnyGame
from engine.refusals import Refusal

router = page_router()


class Listed(NamedTuple):
    id: str
    game: AnyGame
    names: Sequence[str]
    watchers: int
    seats: int
    scores: Sequence[int] = ()
    progress: str = ""


def _listed(site: Site, live: LiveRoom) -> Listed:
    state = live.state
    listed = Listed(live.id, state.game, state.roster.names, live.presence.watchers, state.sizes[-1])
    if state.match is None:
        return listed
    summary = site.kits[state.game.id].summary(state.match, listed.names)
    return listed._replace(scores=summary.scores, progress=summary.progress)


class Board:
    """The lists on the Watch page. Every open page follows them, so they share a recent copy."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self.refresh = site.settings.of(WatchingSettings).watch_refresh
        self._latest: dict[Language, tuple[float, Markup]] = {}

    async def current(self) -> Markup:
        site = self._site
        matches, lobbies = ([_listed(site, live) for live in rooms] for rooms in await listings(site.rooms))
        html = Markup(
            macro("features/watching/listings.html", "listings")(site.settings.root, matches, lobbies)
        )
        self._latest[LANGUAGE.get()] = (monotonic(), html)
        return html

    async def recent(self) -> Markup:
        latest = self._latest.get(LANGUAGE.get())
        return latest[1] if latest and monotonic() < latest[0] + self.refresh / 2 else await self.current()


@router.get("/watch")
async def watch(request: Request, board: Annotated[Board, provided(Board)]) -> Response:
    return entry_page(request, "features/watching/page.html", board=await board.current())


@router.get("/watch/listings")
async def follow_listings(request: Request, board: Annotated[Board, provided(Board)]) -> Response:
    async def look() -> list[Message]:
        return [Parts({"listings": await board.recent()})]

    return Stream(request, look, every=board.refresh)


@router.post("/r/{room_id}/sit")
async def sit_down(request: Request, form: FormFields, caller: ActingCaller, room_id: str) -> Response:
    """Someone who is too late for a seat is told so by the room itself."""
    live, visitor = await visit_room(request, room_id)
    try:
        await live.do(seating.drop_in, visitor, remembered_name(form, caller))
    except Refusal as refusal:
        if refusal.code not in ("room_full", "not_in_lobby"):
            raise
    return redirect(request, f"/r/{live.id}")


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
