"""The daily deal, as the core is told of it."""

from app.features.daily import api, queries, routes, service
from app.features.daily.rules import DAILY, DailyRules
from app.web.feature import Feature

FEATURE = Feature(
    name=DAILY,
    routers=[api.router, routes.router],
    services=[service.DailyDeals],
    slot_values=lambda site: {"games": [site.game_at(game_id) for game_id in site.extras(DailyRules)]},
    room_kinds=[DAILY],
    guard_secret=service.guard_secret,
    match_ended=queries.match_ended,
    players_joined=queries.keep_first_scores,
    player_forgotten=queries.player_forgotten,
)
