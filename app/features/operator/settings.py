"""The settings of the operator's page."""

from app.site_settings import SiteSettings, limit, seconds


class OperatorSettings(SiteSettings):
    """The operator's page"""

    operator_link_lifetime: float = seconds(900, "Seconds for which the link of `cardtable operator` works.")
    reports_per_hour: int = limit(30, "Reports an hour from one address.")
    max_open_reports: int = limit(5000, "Reports that may wait to be dealt with.")
