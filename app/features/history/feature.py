"""Histories, as the core is told of them."""

from app.features.history import api, routes
from app.web.feature import Feature

FEATURE = Feature(
    name="history",
    routers=[api.router, routes.router],
    panels={"me_summary": routes.totals_panel, "me_past": routes.matches_panel},
)
