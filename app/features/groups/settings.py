"""The settings of groups."""

from pydantic import Field

from app.site_settings import SiteSettings, limit


class GroupSettings(SiteSettings):
    """Groups"""

    max_group_members: int = limit(200, "Members of one group.")
    max_player_groups: int = limit(20, "Groups that one player is in.")
    max_seasons: int = limit(1000, "Seasons of one group.")
    groups_per_hour: int = limit(30, "Groups made an hour by one address.")
    group_refresh: float = Field(
        default=3, gt=0, description="Seconds between two updates of a group's page."
    )
