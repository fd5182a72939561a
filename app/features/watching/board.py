"""What is on offer to strangers, as the pages show it."""

import math
from collections.abc import Sequence
from time import monotonic
from typing import NamedTuple

from markupsafe import Markup

from app.features.watching.listings import listings
from app.features.watching.settings import WatchingSettings
from app.rooms.live import LiveRoom
from app.rooms.roster import Visitor
from app.web.language.catalogues import Language
from app.web.language.words import LANGUAGE
from app.web.rendering.templates import macro
from app.web.site import Site
from engine.game import AnyGame


class Listed(NamedTuple):
    id: str
    game: AnyGame
    names: Sequence[str]
    watchers: int
    seats: int
    days: int | None
    players: frozenset[Visitor]
    scores: Sequence[int] = ()
    progress: str = ""


def _listed(site: Site, live: LiveRoom) -> Listed:
    state = live.state
    listed = Listed(
        live.id,
        state.game,
        state.roster.names,
        live.presence.watchers,
        state.room.starts_with or state.sizes[-1],
        state.room.move_days,
        frozenset(state.roster.by_player),
    )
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
        self._lobbies: tuple[float, list[Listed]] = (-math.inf, [])

    async def lobbies(self) -> list[Listed]:
        """For the home page, which has too many visitors for each to look through all the rooms."""
        if monotonic() > self._lobbies[0] + self.refresh / 3:
            self._lobbies = (monotonic(), self._lobbies[1])
            found = (await listings(self._site.rooms)).lobbies
            self._lobbies = (monotonic(), [_listed(self._site, live) for live in found])
        return self._lobbies[1]

    async def current(self) -> Markup:
        site = self._site
        matches, lobbies = ([_listed(site, live) for live in rooms] for rooms in await listings(site.rooms))
        html = Markup(
            macro("features/watching/listings.html", "listings")(
                site.settings.root, site.slots, matches, lobbies
            )
        )
        self._latest[LANGUAGE.get()] = (monotonic(), html)
        return html

    async def recent(self) -> Markup:
        latest = self._latest.get(LANGUAGE.get())
        return latest[1] if latest and monotonic() < latest[0] + self.refresh / 2 else await self.current()
