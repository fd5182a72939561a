"""The settings of notifications."""

from pydantic import Field

from app.site_settings import SiteSettings, limit, seconds

# Chrome's and Chromium's, Firefox's, Safari's and Edge's.
BROWSERS_SERVICES = (
    "https://fcm.googleapis.com,https://jmt17.google.com,https://*.push.services.mozilla.com,"
    "https://*.push.apple.com,https://*.notify.windows.com"
)


class NotificationSettings(SiteSettings):
    """Notifications"""

    notify_after: float = seconds(30, "Seconds for which a match over days waits until it tells its player.")
    push_origins: str = Field(
        default=BROWSERS_SERVICES,
        description="The only origins that are posted to. `*` stands for sub-domains.",
    )
    push_timeout: float = Field(default=10, gt=0, le=600, description="Seconds that a push service may take.")
    max_subscriptions: int = limit(10, "Browsers that one player is told in. The oldest gives way.")
    pushes_per_hour: int = limit(120, "Notifications an hour to one browser. Any more wait.")
