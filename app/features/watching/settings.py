"""The settings of the Watch page and Watch TV."""

from pydantic import Field

from app.site_settings import SiteSettings


class WatchingSettings(SiteSettings):
    """The Watch page and Watch TV"""

    watch_refresh: float = Field(default=3, gt=0, description="Seconds between two updates of `/watch`.")
    tv_pause: float = Field(default=6, gt=0, description="Seconds until Watch TV moves on.")
