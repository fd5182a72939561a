"""Play-tests, as the core is told of them."""

from app.features.play_tests import designer_routes, downloads, queries, reporting, routes, service
from app.features.play_tests.settings import PlayTestSettings
from app.web.feature import Feature

FEATURE = Feature(
    name="play_tests",
    settings=PlayTestSettings,
    routers=[designer_routes.router, routes.router, downloads.router],
    services=[service.PlayTests],
    reportables={"p": reporting.PLAY_TESTS},
    room_kinds=[queries.TEST],
    sweep=service.sweep,
    match_ended=queries.match_ended,
    player_forgotten=queries.player_forgotten,
)
