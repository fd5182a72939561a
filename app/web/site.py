"""The core, as routes and features use it. `app.main` puts it together."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar, cast

from starlette.requests import HTTPConnection

from app.errors import NotFound
from app.players.passes import Passes
from app.players.service import Players
from app.rooms.housekeeping import Housekeeping
from app.rooms.registry import RoomRegistry
from app.rooms.state import RoomState
from app.server.metrics import Metrics
from app.server.workers import Workers
from app.site_settings import SiteSettings
from app.store.backup_schedule import BackupSchedule
from app.store.store import Store
from app.web.feature import Feature
from app.web.game_kit import GameKit
from app.web.http.assets import Assets
from app.web.http.limits import Limits
from app.web.moderation import Warden
from app.web.notice import Notice
from app.web.push.batcher import PushBatcher
from app.web.rendering.slots import Slots, slots_module
from app.web.room.guide import Guide
from engine.game import AnyGame

ExtraT = TypeVar("ExtraT")


@dataclass(frozen=True, kw_only=True)
class Site:
    settings: SiteSettings
    kits: Mapping[str, GameKit]
    features: Mapping[str, Feature]
    store: Store
    workers: Workers
    players: Players
    passes: Passes
    rooms: RoomRegistry
    housekeeping: Housekeeping
    backups: BackupSchedule
    notice: Notice
    limits: Limits
    assets: Assets
    metrics: Metrics
    pushes: PushBatcher = field(default_factory=PushBatcher)

    @property
    def games(self) -> list[AnyGame]:
        return [kit.game for kit in self.kits.values()]

    def game_at(self, game_id: str) -> AnyGame:
        """The game that an address names. Raises `NotFound`."""
        if game_id not in self.kits:
            raise NotFound("not_found", "There is no such game here.")
        return self.kits[game_id].game

    def extras(self, kind: type[ExtraT]) -> dict[str, ExtraT]:
        """What the games tell one feature, by the ids of those that do."""
        return {game_id: extra for game_id, kit in self.kits.items() if (extra := kit.extra(kind))}

    @cached_property
    def guides(self) -> dict[str | None, Guide]:
        """By the kind of room."""
        features = self.features.values()
        return {kind: each.guide(self) for each in features if each.guide for kind in each.room_kinds}

    @cached_property
    def warden(self) -> Warden:
        return next((each.warden(self) for each in self.features.values() if each.warden), Warden())

    def kit_of(self, state: RoomState) -> GameKit:
        kit, guide = self.kits[state.game.id], self.guides.get(state.room.kind)
        return replace(kit, presenter=guide.presenter(state, kit.presenter)) if guide else kit

    @cached_property
    def template_values(self) -> dict[str, object]:
        """`root` starts each link, and `static` each file's."""
        root = self.settings.root
        return {
            "root": root,
            "static": f"{root}/static/{self.assets.version}",
            "site_name": self.settings.site_name,
            "public_listing": self.settings.public_listing,
            "features": self.features.keys(),
        }

    @cached_property
    def slots(self) -> Slots:
        modules = {
            name: slots_module(
                name, {**self.template_values, **(each.slot_values(self) if each.slot_values else {})}
            )
            for name, each in self.features.items()
        }
        by_kind = {
            kind: Slots(modules[name]) for name, each in self.features.items() for kind in each.room_kinds
        }
        return Slots([module for own in modules.values() for module in own], by_kind)


def site_of(connection: HTTPConnection) -> Site:
    return cast(Site, connection.app.state.site)
