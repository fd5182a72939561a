"""Letting operators in. The right is a loan from the site to one device, so linking cannot spread it."""

from sqlalchemy import Connection

from app.clock import MINUTE
from app.features.operator.queries import reports
from app.features.operator.values import OPERATOR
from app.players import devices, invitations
from app.players.tokens import DeviceId, device_of, new_token, short_number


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
