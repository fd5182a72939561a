"""How the site has fared, by the hour."""

from collections.abc import Sequence
from itertools import pairwise

from sqlalchemy import Connection, delete, func, insert, select, text

from app.clock import HOUR
from app.features.operator.tables import faults, peaks
from app.features.operator.values import CHART_DAYS, Fault, Peak
from app.store.rows import RowFormat
from app.store.tables import matches

FAULTS_KEPT = 20

_PEAKS, _FAULTS = RowFormat(Peak, peaks), RowFormat(Fault, faults)
_RAISE = text(
    f"INSERT INTO peaks ({', '.join(Peak._fields)}) VALUES (:{', :'.join(Peak._fields)}) "
    "ON CONFLICT (hour) DO UPDATE SET "
    + ", ".join(
        f"{name} = CASE WHEN excluded.{name} > peaks.{name} THEN excluded.{name} ELSE peaks.{name} END"
        for name in Peak._fields[1:]
    )
)
_BYTES = {
    "sqlite": text("SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"),
    "postgresql": text("SELECT pg_database_size(current_database())"),
}


def database_kb(connection: Connection) -> int:
    return int(connection.scalar(_BYTES[connection.dialect.name])) // 1000


def save(connection: Connection, peak: Peak, new_faults: Sequence[Fault]) -> None:
    connection.execute(_RAISE, peak._replace(database_kb=database_kb(connection))._asdict())
    connection.execute(delete(peaks).where(peaks.c.hour < peak.hour - 24 * (CHART_DAYS + 1)))
    if new_faults:
        # A write that was in doubt may have saved them already.
        connection.execute(delete(faults).where(faults.c.id.in_([each.id for each in new_faults])))
        connection.execute(insert(faults), [each._asdict() for each in new_faults])
        latest = select(faults.c.id).order_by(faults.c.logged_at.desc()).limit(FAULTS_KEPT).correlate(None)
        connection.execute(delete(faults).where(faults.c.id.not_in(latest)))


def peaks_since(connection: Connection, moment: float) -> Sequence[Peak]:
    return _PEAKS.load(connection, peaks.c.hour >= int(moment // HOUR), order="hour")


def faults_since(connection: Connection, moment: float) -> Sequence[Fault]:
    return _FAULTS.load(connection, faults.c.logged_at >= moment, order="logged_at")


def matches_between(connection: Connection, moments: Sequence[float]) -> list[int]:
    """How many of those that are still stored began between each moment and the next."""
    played = select(func.count()).where(matches.c.room_id.is_not(None))
    return [
        connection.scalar(played.where(matches.c.started_at >= start, matches.c.started_at < end)) or 0
        for start, end in pairwise(moments)
    ]
