"""The lab, as the core is told of it."""

from app.features.lab import order_routes, queries, routes
from app.features.lab.runs.queue import RunQueue
from app.features.lab.settings import LabSettings
from app.rooms.housekeeping import Expiry
from app.web.feature import Feature
from app.web.site import Site


async def _sweep(site: Site, expiry: Expiry) -> None:
    if expiry.anything:
        await site.store.write(queries.delete_old, expiry.anything)


FEATURE = Feature(
    name="lab",
    settings=LabSettings,
    routers=[order_routes.router, routes.router],
    services=[RunQueue],
    sweep=_sweep,
    player_forgotten=queries.disown,
)
