"""Reports, bars on addresses, and the log of what operators have done."""

import secrets
import time
from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import Connection, delete, func, insert, select, text

from app.clock import DAY
from app.errors import NotFound
from app.features.operator.tables import bars, deeds, reports, traces
from app.features.operator.values import ADDRESS_DAYS, RECORD_DAYS, Act, Bar, Deed, Report
from app.players.tokens import DeviceId, short_number
from app.store.rows import RowFormat
from app.store.tables import matches, rooms
from app.store.values import Status
from app.web.moderation import MAKER
from engine.refusals import Refusal

_REPORTS, _BARS, _DEEDS = RowFormat(Report, reports), RowFormat(Bar, bars), RowFormat(Deed, deeds)
_TRACE = text(
    "INSERT INTO traces (path, author, address, noted_at) VALUES (:path, :author, :address, :noted_at) "
    "ON CONFLICT (path, author) DO UPDATE SET address = :address, noted_at = :noted_at"
)


def add(connection: Connection, report: Report, most: int) -> None:
    if count(connection) >= most:
        raise Refusal(
            "too_many_reports",
            "%(most)s reports are waiting already, which is this site’s limit. Try again later.",
            most=most,
        )
    connection.execute(insert(reports), _REPORTS.to_row(report))


def count(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(reports)) or 0


def waiting(connection: Connection, things: int) -> Sequence[Report]:
    """All those about so many things, with whatever was reported first coming first."""
    first = select(reports.c.path).group_by(reports.c.path).order_by(func.min(reports.c.made_at))
    return _REPORTS.load(connection, reports.c.path.in_(first.limit(things).correlate(None)), order="made_at")


def find(connection: Connection, report_id: str) -> Report:
    for report in _REPORTS.load(connection, reports.c.id == report_id):
        return report
    raise NotFound("no_such_report", "That report has been dealt with already.")


def close(connection: Connection, path: str, made_by: float | None = None) -> bool:
    """Those that were made after that moment have not been seen, and stay."""
    seen = () if made_by is None else (reports.c.made_at <= made_by,)
    return bool(connection.execute(delete(reports).where(reports.c.path == path, *seen)).rowcount)


def room_standings(connection: Connection, room_ids: Collection[str]) -> dict[str, tuple[Status, bool]]:
    """For those that still exist, the status and whether strangers are shown it."""
    query = select(rooms.c.id, rooms.c.status, rooms.c.listed, rooms.c.wants_players)
    found = connection.execute(query.where(rooms.c.id.in_(room_ids)))
    return {row.id: (row.status, row.listed or row.wants_players) for row in found}


def delete_matches_of(connection: Connection, room_id: str) -> bool:
    return bool(connection.execute(delete(matches).where(matches.c.room_id == room_id)).rowcount)


# Addresses


def trace(connection: Connection, path: str, addresses: Mapping[str, str]) -> None:
    common = {"path": path, "noted_at": time.time()}
    connection.execute(
        _TRACE, [{**common, "author": who, "address": at} for who, at in sorted(addresses.items())]
    )


def traced(connection: Connection, paths: Collection[str]) -> dict[tuple[str, str], str]:
    """The addresses, by their paths and authors."""
    found = connection.execute(select(traces).where(traces.c.path.in_(paths)))
    return {(row.path, row.author): row.address for row in found}


def bar(connection: Connection, new: Bar) -> Sequence[str]:
    """Returns the paths of what that address has made public."""
    lift(connection, new.address)
    connection.execute(insert(bars), _BARS.to_row(new))
    made = select(traces.c.path).where(traces.c.address == new.address, traces.c.author == MAKER)
    return connection.scalars(made).all()


def lift(connection: Connection, address: str) -> None:
    connection.execute(delete(bars).where(bars.c.address == address))


def bars_in_force(connection: Connection) -> Sequence[Bar]:
    return _BARS.load(connection, bars.c.until > time.time(), order="until")


# The log


def log(
    connection: Connection, by: DeviceId, act: Act, path: str = "", words: str = "", detail: str = ""
) -> None:
    deed = Deed(secrets.token_hex(8), time.time(), short_number(by), act, path, words, detail)
    connection.execute(insert(deeds), _DEEDS.to_row(deed))


def latest_deeds(connection: Connection, most: int, skipped: int = 0) -> list[Deed]:
    query = _DEEDS.select.order_by(deeds.c.done_at.desc()).offset(skipped).limit(most)
    return list(map(_DEEDS.from_row, connection.execute(query).mappings()))


def deeds_about(connection: Connection, paths: Collection[str]) -> Sequence[Deed]:
    return _DEEDS.load(connection, deeds.c.path.in_(paths), order="done_at")


def delete_old(connection: Connection) -> None:
    now = time.time()
    connection.execute(delete(traces).where(traces.c.noted_at < now - ADDRESS_DAYS * DAY))
    connection.execute(delete(bars).where(bars.c.until < now))
    connection.execute(delete(reports).where(reports.c.made_at < now - RECORD_DAYS * DAY))
    connection.execute(delete(deeds).where(deeds.c.done_at < now - RECORD_DAYS * DAY))
