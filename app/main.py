"""The web application, put together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI

from app.games import KITS, LAB
from app.features.play_tests.service import PlayTests
from app.features.lab.runs.queue import RunQueue
from app.features.replays.advice import Adviser
from app.features.replays.cache import TimelineCache
from app.features.replays.reviewer import Reviewer
from app.features.replays.uploader import Uploader
from app.features.daily.service import DailyDeals
from app.rooms.registry import RoomRegistry
from app.server.metrics import Metrics, PrometheusMetrics
from app.settings import Settings
from app.store.store import Store
from app.features.tournaments.service import Tournaments
from app.web.api import players as players_api
from app.web.api import routes as api
from app.web.api import tournaments as tournaments_api
from app.web.api.document import declare_token
from app.web.daily import routes as daily
from app.web.http import refusals
from app.web.http.assets import Assets
from app.web.http.compression import Compression
from app.web.http.guard import RequestGuard
from app.web.http.limits import Limits
from app.web.lab import order_routes as lab_orders
from app.web.lab import routes as lab
from app.web.language.catalogues import load_languages
from app.web.language.choice import LanguageChoice
from app.web.me import device_routes
from app.web.me import routes as me
from app.web.pages import files, home, house_rules, metrics, watch
from app.web.play_tests import designer_routes, player_routes
from app.web.play_tests import downloads as test_downloads
from app.web.rendering.templates import compile_all
from app.web.replay import again_routes, review_routes
from app.web.replay import routes as replay
from app.web.replay import upload_routes as uploads
from app.web.room import routes as room
from app.web.site import Site
from app.web.tournament import downloads, organiser_routes
from app.web.tournament import routes as tournament


def _open_site(settings: Settings) -> Site:
    counted = PrometheusMetrics() if settings.metrics else Metrics()
    store = Store(settings, counted)
    rooms = RoomRegistry(store, settings)
    return Site(
        settings=settings,
        kits=KITS,
        store=store,
        rooms=rooms,
        timelines=TimelineCache(
            store, {game_id: kit.chart_point for game_id, kit in KITS.items()}, settings.replay_cache_bytes
        ),
        adviser=Adviser(rooms.bots.searches, settings.bot_effort),
        reviewer=Reviewer(store, settings),
        daily=DailyDeals(rooms, settings.bot_effort),
        tournaments=Tournaments(rooms, settings),
        uploader=Uploader(store, settings),
        lab=RunQueue(settings, store, LAB),
        play_tests=PlayTests(rooms, LAB.games, settings),
        limits=Limits(settings),
        assets=Assets(),
        metrics=counted,
    )


def create_app(settings: Settings) -> FastAPI:
    """Opens the database and migrates it. Raises a `Refusal` if it cannot be used."""
    languages = load_languages(settings.catalogues)
    site = _open_site(settings)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        housekeeping = asyncio.create_task(site.rooms.run_housekeeping())
        timers = asyncio.create_task(site.tournaments.keep_timers_running())
        async with (
            site.rooms.servers.running(),
            site.metrics.watching(site.rooms.sockets),
            site.lab.running(),
        ):
            yield
        housekeeping.cancel()
        timers.cancel()
        site.tournaments.close()
        site.rooms.close()
        site.reviewer.close()
        site.uploader.close()
        site.play_tests.close()
        await site.store.close()

    app = FastAPI(
        title="Cardtable",
        version=version("cardtable"),
        description="A caller is known by `Authorization: Bearer TOKEN`. Without one it is a spectator.",
        openapi_url="/api/openapi.json",
        docs_url=None,  # it would load scripts from another site
        redoc_url=None,
        redirect_slashes=False,
        lifespan=lifespan,
    )
    app.state.site = site
    replays, own = (replay, review_routes, again_routes, uploads), (players_api, me, device_routes, daily)
    tournaments = (tournaments_api, tournament, organiser_routes, downloads)
    play_tests = (designer_routes, player_routes, test_downloads)
    for part in (
        api,
        room,
        lab_orders,
        lab,
        *replays,
        *own,
        *tournaments,
        *play_tests,
        home,
        house_rules,
        watch,
        files,
    ):
        app.include_router(part.router)
    app.include_router(metrics.router_for(site.metrics))
    for kind in refusals.HANDLED:
        app.add_exception_handler(kind, refusals.on_refusal)
    app.add_middleware(Compression, compresslevel=6)
    app.add_middleware(RequestGuard, root=settings.root)
    app.add_middleware(LanguageChoice, languages=languages)
    declare_token(app)
    compile_all(settings.template_cache)
    return app
