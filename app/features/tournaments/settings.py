"""The settings of tournaments."""

from pydantic import Field

from app.site_settings import SiteSettings, limit, seconds


class TournamentSettings(SiteSettings):
    """Tournaments"""

    tournament_refresh: float = Field(
        default=0.5, gt=0, description="Seconds between two looks at a tournament that is being followed."
    )
    results_pause: float = seconds(8, "Seconds until a tournament's table gives way to the standings.")
    entrant_away_after: float = seconds(
        20, "Seconds without its page until an entrant is shown as not there."
    )
    max_entrants: int = limit(256, "Entrants in a tournament.")
    max_rounds: int = limit(30, "Rounds in a tournament.")
    tournaments_per_hour: int = limit(20, "Tournaments made an hour by one address.")
    tables_per_hour: int = limit(4000, "Tournament tables started an hour by one address.")
