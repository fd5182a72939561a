"""The settings of the lab."""

from pydantic import Field

from app.site_settings import SiteSettings, limit, seconds


class LabSettings(SiteSettings):
    """The lab"""

    lab_max_matches: int = limit(20_000, "Matches in one lab run, over all its arms.")
    lab_max_seconds: float = seconds(300, "Seconds until a lab run is stopped, keeping its figures so far.")
    lab_max_queue: int = limit(10, "Lab runs that may be waiting or running.")
    lab_niceness: int = Field(default=15, ge=0, le=19, description="How far the lab gives way to the tables.")
    lab_refresh: float = Field(
        default=1, gt=0, description="Seconds between two reports of a lab run's progress."
    )
    lab_lost_after: float = Field(
        default=30, gt=0, description="Seconds without a report until a lab run is lost."
    )
    lab_runs_per_address: int = limit(3, "Lab runs of one address that may be waiting or running.")
