"""Tournaments, as the core is told of them."""

from app.features.tournaments import (
    api,
    downloads,
    news_routes,
    organiser_routes,
    panels,
    queries,
    reporting,
    routes,
    service,
    table_routes,
    visits,
)
from app.features.tournaments.settings import TournamentSettings
from app.web.feature import Feature

FEATURE = Feature(
    name="tournaments",
    settings=TournamentSettings,
    routers=[
        api.router,
        routes.router,
        news_routes.router,
        organiser_routes.router,
        table_routes.router,
        downloads.router,
    ],
    services=[service.Tournaments],
    slot_values=lambda site: {"results_pause": site.settings.of(TournamentSettings).results_pause},
    panels={
        "home_own": panels.at_home,
        "me_current": panels.on_own_page,
        "forgetting": panels.before_forgetting,
    },
    find_code=visits.find_code,
    lendables={"t": visits.ORGANISERS_PLACE},
    reportables={"t": reporting.TOURNAMENTS},
    room_kinds=[queries.TABLE],
    expires_its_rooms=True,
    sweep=service.sweep,
    match_ended=queries.match_ended,
    players_joined=queries.players_joined,
    player_forgotten=queries.player_forgotten,
)
