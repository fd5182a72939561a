"""The settings of play-tests."""

from app.site_settings import SiteSettings, limit


class PlayTestSettings(SiteSettings):
    """Play-tests"""

    max_test_rooms: int = limit(500, "Rooms of one play-test in which a match has begun.")
