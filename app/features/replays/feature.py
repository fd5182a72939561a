"""Replays, as the core is told of them."""

from app.features.replays import again_routes, reporting, review_routes, rooms, routes, upload_routes
from app.features.replays.advice import Adviser
from app.features.replays.cache import TimelineCache
from app.features.replays.reviewer import Reviewer
from app.features.replays.settings import ReplaySettings
from app.features.replays.uploader import Uploader
from app.web.feature import Feature

FEATURE = Feature(
    name="replays",
    settings=ReplaySettings,
    routers=[routes.router, review_routes.router, again_routes.router, upload_routes.router],
    services=[TimelineCache, Adviser, Reviewer, Uploader],
    reportables={"m": reporting.REPLAYS},
    room_kinds=[rooms.AGAIN, rooms.RETRY],
)
