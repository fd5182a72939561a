"""The last month, a day to a bar, by the server's own calendar."""

from bisect import bisect_right
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from app.clock import HOUR
from app.features.operator.queries import health
from app.features.operator.values import CHART_DAYS, Fault
from app.store.store import Store


class Month(NamedTuple):
    days: Sequence[date]
    series: dict[str, list[int]]
    faults: Sequence[Fault]


async def last_month(store: Store) -> Month:
    days = [date.today() + timedelta(ahead) for ahead in range(1 - CHART_DAYS, 2)]
    midnights = [datetime.combine(day, time()).timestamp() for day in days]
    series = {name: [0] * CHART_DAYS for name in ("people", "tables", "lag_ms", "database_kb")}
    for peak in await store.read(health.peaks_since, midnights[0]):
        day = min(CHART_DAYS, bisect_right(midnights, (peak.hour + 1) * HOUR - 1)) - 1
        for name, values in series.items():
            values[day] = max(values[day], getattr(peak, name))
    series["matches"] = await store.read(health.matches_between, midnights)
    return Month(days[:-1], series, await store.read(health.faults_since, midnights[0]))
