"""The notice, and what a server must know of all that operators have decided."""

from collections.abc import Sequence

from sqlalchemy import Connection

from app.features.operator.queries import reports
from app.features.operator.values import Bar
from app.players.tokens import DeviceId
from app.store import site_values

_NOTICE = "notice"


def set_notice(connection: Connection, by: DeviceId, text: str) -> None:
    if text != site_values.read(connection, _NOTICE):
        site_values.write(connection, _NOTICE, text)
        reports.log(connection, by, "notice", words=text)


def in_force(connection: Connection) -> tuple[str, Sequence[Bar]]:
    return site_values.read(connection, _NOTICE), reports.bars_in_force(connection)
