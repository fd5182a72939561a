"""The web application, put together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware

from app.lab.runner import Lab
from app.metrics import Metrics, PrometheusMetrics
from app.rooms.registry import Rooms
from app.settings import Settings
from app.store.store import Store
from app.web import monitoring, refusals
from app.web.api import routes as api
from app.web.assets import Assets
from app.web.guard import Guard
from app.web.lab import routes as lab
from app.web.limits import Limits
from app.web.pages import home
from app.web.replay import routes as replay
from app.web.room import routes as room
from app.web.site import Site


def create_app(settings: Settings) -> FastAPI:
    """Opens the database and migrates it. Raises `Unusable`."""
    metrics = PrometheusMetrics() if settings.metrics else Metrics()
    store = Store(settings, metrics)
    site = Site(settings, store, Rooms(store, settings), Limits(settings), Assets(), metrics)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        housekeeping = asyncio.create_task(site.rooms.keep_house())
        async with site.rooms.peers.in_touch(), metrics.watching(site.rooms.sockets), app.state.lab.working():
            yield
        housekeeping.cancel()
        site.rooms.close()
        await store.close()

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
    app.state.lab = Lab(settings, store)
    app.state.replays = replay.Replays.of(site)
    app.include_router(api.router)
    app.include_router(room.router)
    app.include_router(lab.router)
    app.include_router(replay.router)
    app.include_router(home.router)
    app.include_router(monitoring.router_for(metrics))
    for kind in refusals.HANDLED:
        app.add_exception_handler(kind, refusals.on_refusal)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(Guard, root=settings.root)
    return app
