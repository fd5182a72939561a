"""Everything that the routes share. `app.main` puts it together."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import cast

from starlette.requests import HTTPConnection

from app.errors import NotFound
from app.features.play_tests.service import PlayTests
from app.features.lab.runs.queue import RunQueue
from app.features.replays.advice import Adviser
from app.features.replays.cache import TimelineCache
from app.features.replays.reviewer import Reviewer
from app.features.replays.uploader import Uploader
from app.features.daily.service import DailyDeals
from app.rooms.registry import RoomRegistry
from app.server.metrics import Metrics
from app.site_settings import SiteSettings
from app.store.store import Store
from app.features.tournaments.service import Tournaments
from app.web.game_kit import GameKit
from app.web.http.assets import Assets
from app.web.http.limits import Limits
from app.web.language.catalogues import Language
from app.web.push.batcher import PushBatcher
from engine.game import AnyGame


@dataclass(frozen=True, kw_only=True)
class Site:
    settings: SiteSettings
    kits: Mapping[str, GameKit]
    store: Store
    rooms: RoomRegistry
    timelines: TimelineCache
    adviser: Adviser
    reviewer: Reviewer
    daily: DailyDeals
    tournaments: Tournaments
    uploader: Uploader
    lab: RunQueue
    play_tests: PlayTests
    limits: Limits
    assets: Assets
    metrics: Metrics
    pushes: PushBatcher = field(default_factory=PushBatcher)
    # When the list on `/watch` was last made, and what it said.
    boards: dict[Language, tuple[float, str]] = field(default_factory=dict)

    @property
    def games(self) -> list[AnyGame]:
        return [kit.game for kit in self.kits.values()]

    def game_at(self, game_id: str) -> AnyGame:
        """The game that an address names. Raises `NotFound`."""
        if game_id not in self.kits:
            raise NotFound("not_found", "There is no such game here.")
        return self.kits[game_id].game


def site_of(connection: HTTPConnection) -> Site:
    return cast(Site, connection.app.state.site)
