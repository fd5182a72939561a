"""Letting operators in. The right is a loan from the site to one device, so linking cannot spread it."""

from sqlalchemy import Connection

from app.clock import MINUTE
from app.features.operator.queries import reports
from app.features.operator.settings import OperatorSettings
from app.features.operator.values import OPERATOR
from app.players import devices, invitations
from app.players.tokens import DeviceId, device_of, new_token, short_number
from app.site_settings import SiteSettings
from app.store import site_values

ENTRANCE = "/operator/enter"
_SITE_URL = "site url"


def note_site_url(connection: Connection, settings: SiteSettings) -> None:
    """So that the command needs to be told only of the database."""
    site_values.write(connection, _SITE_URL, settings.public_url or settings.local_url)


def new_link(connection: Connection, settings: OperatorSettings) -> str:
    site = settings.public_url or site_values.read(connection, _SITE_URL) or settings.local_url
    return f"{site}{ENTRANCE}?code={invitations.issue(connection, OPERATOR, settings.operator_link_lifetime)}"


def let_in(connection: Connection, device: DeviceId, agent: str, code: str) -> list[DeviceId]:
    changed = invitations.borrow(connection, device, agent, code, OPERATOR, OPERATOR)
    reports.log(connection, device, "let_in")
    return changed


def new_operator_token(connection: Connection) -> str:
    token = new_token()
    let_in(connection, device_of(token), "", invitations.issue(connection, OPERATOR, MINUTE))
    return token


def sign_out(connection: Connection, by: DeviceId, handle: str) -> list[DeviceId]:
    changed = devices.end_loan(connection, OPERATOR, handle)
    for device in changed:
        reports.log(connection, by, "sign_out", words=short_number(device))
    return changed
