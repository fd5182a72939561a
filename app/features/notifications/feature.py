"""Notifications, as the core is told of them."""

from app.features.notifications import api, queries, routes, service
from app.features.notifications.settings import NotificationSettings
from app.web.feature import Feature

FEATURE = Feature(
    name="notifications",
    settings=NotificationSettings,
    routers=[api.router, routes.router],
    services=[service.Notifier],
    room_changed=queries.room_changed,
    device_signed_out=queries.unsubscribe_device,
    player_forgotten=queries.player_forgotten,
)
