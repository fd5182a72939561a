"""The settings of replays, reviews and uploads."""

from app.site_settings import SiteSettings, limit


class ReplaySettings(SiteSettings):
    """Replays, reviews and uploads"""

    replay_cache_bytes: int = limit(64_000_000, "Memory for replays that are kept ready.")
    max_record_bytes: int = limit(2_000_000, "The size of an uploaded record.")
    max_review_entries: int = limit(2000, "Entries in a match that is reviewed, or tried again.")
    max_upload_bytes: int = limit(1_000_000_000, "The stored size of all uploaded records together.")
    upload_bytes_per_day: int = limit(20_000_000, "The stored size of one address's uploads in a day.")
    advice_per_minute: int = limit(60, "Questions to the bot in replays, a minute from one address.")
    reviews_per_hour: int = limit(600, "Reviews made an hour for one address.")
    reviews_at_once: int = limit(64, "Reviews under way for one address.")
    max_reviews_under_way: int = limit(200, "Reviews under way for all visitors together.")
