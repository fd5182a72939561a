"""Watching, as the core is told of it."""

from app.features.watching import board, offers, routes, tv
from app.features.watching.settings import WatchingSettings
from app.web.feature import Feature

FEATURE = Feature(
    name="watching",
    settings=WatchingSettings,
    routers=[routes.router, offers.router],
    services=[board.Board, offers.Matchmaker],
    panels={"home_strangers": offers.at_home},
    slot_values=lambda site: {
        "tv_games": site.extras(tv.TvBots),
        "tv_pause": site.settings.of(WatchingSettings).tv_pause,
    },
    room_kinds=[tv.TV],
)
