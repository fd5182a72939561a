"""The web application, put together."""

from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from functools import partial
from importlib.metadata import version

from fastapi import FastAPI

from app.features import load_features
from app.games import load_kits
from app.players.passes import Passes
from app.players.service import Players
from app.rooms.housekeeping import Housekeeping
from app.rooms.registry import RoomRegistry
from app.rooms.waker import Waker
from app.server.metrics import Metrics, PrometheusMetrics
from app.server.workers import Workers
from app.settings import Settings
from app.store.backup_schedule import BackupSchedule
from app.store.saving import Listeners
from app.store.store import Store
from app.web.api import routes as api
from app.web.api.document import declare_token
from app.web.feature import Feature
from app.web.http import refusals
from app.web.http.assets import Assets
from app.web.http.compression import Compression
from app.web.http.guard import RequestGuard
from app.web.http.limits import Limits
from app.web.language.catalogues import load_languages
from app.web.language.choice import LanguageChoice
from app.web.me import device_routes, invitation_routes
from app.web.me import routes as me
from app.web.notice import Notice
from app.web.pages import files, home, house_rules, metrics, passcode, privacy
from app.web.rendering.templates import compile_all
from app.web.room import polling
from app.web.room import routes as room
from app.web.site import Site

CORE_ROUTERS = [
    *(part.router for part in (api, room, home, house_rules, me, device_routes, files, privacy)),
    passcode.router,
    passcode.api,
    room.socket_router,
    polling.router,
]


def _open_site(settings: Settings, features: Sequence[Feature]) -> Site:
    counted = PrometheusMetrics() if settings.metrics else Metrics()
    listeners = Listeners(
        [each.match_ended for each in features if each.match_ended],
        [each.room_changed for each in features if each.room_changed],
    )
    backups = BackupSchedule(settings)
    store = Store(settings, counted, listeners)
    workers, players = Workers(settings), Players(store, settings)
    rooms = RoomRegistry(store, players, workers, settings)
    spared = [kind for each in features if each.expires_its_rooms for kind in each.room_kinds]
    site = Site(
        settings=settings,
        kits=load_kits(),
        features={each.name: each for each in features},
        store=store,
        workers=workers,
        players=players,
        passes=Passes(store, settings),
        rooms=rooms,
        housekeeping=Housekeeping(rooms, settings, spared),
        backups=backups,
        notice=Notice(rooms),
        limits=Limits(settings),
        assets=Assets(),
        metrics=counted,
    )
    site.housekeeping.other_sweeps = [partial(each.sweep, site) for each in features if each.sweep]
    return site


@asynccontextmanager
async def _running(app: FastAPI) -> AsyncIterator[None]:
    site: Site = app.state.site
    async with AsyncExitStack() as stack:
        stack.push_async_callback(site.store.close)
        for part in (site.workers, site.players, site.rooms):
            stack.callback(part.close)
        await site.passes.start()
        await stack.enter_async_context(site.backups.running())
        await stack.enter_async_context(site.rooms.servers.running())
        await stack.enter_async_context(site.metrics.watching(site.rooms.sockets))
        await stack.enter_async_context(site.housekeeping.running())
        await stack.enter_async_context(Waker(site.rooms, site.settings).running())
        for service in app.state.services.values():
            if isinstance(service, AbstractAsyncContextManager):
                await stack.enter_async_context(service)
        yield


def create_app(settings: Settings, features: Sequence[Feature] | None = None) -> FastAPI:
    """Opens the database and migrates it. Raises a `Refusal` if it cannot be used."""
    features = load_features() if features is None else features
    languages = load_languages(settings.catalogues)
    site = _open_site(settings, features)
    app = FastAPI(
        title="Cardtable",
        version=version("cardtable"),
        description="A caller is known by `Authorization: Bearer TOKEN`. Without one it is a spectator.",
        openapi_url="/api/openapi.json",
        docs_url=None,  # it would load scripts from another site
        redoc_url=None,
        redirect_slashes=False,
        lifespan=_running,
    )
    app.state.site = site
    services = [polling.PolledSockets, *(make for feature in features for make in feature.services)]
    app.state.services = {make: make(site) for make in services}
    for router in (*CORE_ROUTERS, *(router for feature in features for router in feature.routers)):
        app.include_router(router)
    app.include_router(invitation_routes.router)  # last, since one of its paths starts with a wildcard
    app.include_router(metrics.router_for(site.metrics))
    for kind in refusals.HANDLED:
        app.add_exception_handler(kind, refusals.on_refusal)
    app.add_middleware(Compression, compresslevel=6)
    app.add_middleware(RequestGuard, root=settings.root)
    app.add_middleware(LanguageChoice, languages=languages)
    declare_token(app)
    compile_all(settings.template_cache)
    return app
