"""The operator's page, as the core is told of it."""

from app.features.operator import access, api, reporting, rooms, routes
from app.features.operator.monitor import Monitor
from app.features.operator.queries import reports
from app.features.operator.settings import OperatorSettings
from app.features.operator.values import ADDRESS_DAYS, RECORD_DAYS
from app.features.operator.warden import OperatorsWarden, warden_of
from app.rooms.housekeeping import Expiry
from app.web.feature import Feature
from app.web.site import Site


async def sweep(site: Site, _expiry: Expiry) -> None:
    await site.store.write(reports.delete_old)


FEATURE = Feature(
    name="operator",
    settings=OperatorSettings,
    routers=[part.router for part in (access, api, reporting, routes)],
    services=[warden_of, Monitor, reporting.Inbox],
    panels={"home_own": access.way_to_the_page},
    slot_values=lambda site: {"address_days": ADDRESS_DAYS, "record_days": RECORD_DAYS},
    reportables={"r": rooms.ROOMS},
    warden=OperatorsWarden,
    needs_no_pass=access.needs_no_pass,
    sweep=sweep,
)
