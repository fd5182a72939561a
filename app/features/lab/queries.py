"""Queuing, following and listing the lab's runs."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, Literal, NamedTuple, TypeAlias

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from app.features.lab.tables import runs
from app.players.callers import PlayerIds
from app.store.player_tables import enrol
from app.store.values import PlayerId
from engine.entries import Json

# `lost` is never stored: it is a run marked `running` whose server has stopped reporting.
Status: TypeAlias = Literal["queued", "running", "finished", "cancelled", "out_of_time", "failed", "lost"]
OPEN: tuple[Status, ...] = ("queued", "running")
RUNS_A_SWEEP = 50


@dataclass(frozen=True)
class Run:
    id: str
    owner: str
    title: str
    order_form: dict[str, str]
    status: Status
    played: int
    planned: int
    result: Json  # empty until every arm has some figures
    ahead: int  # runs before it in the queue

    @property
    def open(self) -> bool:
        return self.status in OPEN


class Listed(NamedTuple):
    id: str
    title: str
    headline: str | None
    status: Status
    played: int
    created_at: float


class Snapshot(NamedTuple):
    """A run's outcome so far."""

    played: int
    result: Json
    plots: list[str]
    records: list[Json]


def _open(lost_before: float) -> ColumnElement[bool]:
    return (runs.c.status == "queued") | ((runs.c.status == "running") & (runs.c.seen_at >= lost_before))


def _status(row: Any, lost_before: float) -> Status:
    return "lost" if row.status == "running" and row.seen_at < lost_before else row.status


def open_owners(connection: Connection, lost_before: float) -> dict[str, str]:
    """The owner of each run that is queued or running, by the run's id."""
    return {
        row.id: row.owner
        for row in connection.execute(select(runs.c.id, runs.c.owner).where(_open(lost_before)))
    }


def enqueue(
    connection: Connection,
    run_id: str,
    owner: PlayerId,
    title: str,
    form: dict[str, str],
    planned: int,
    now: float,
) -> None:
    enrol(connection, [owner])
    blank = Snapshot(0, {}, [], [])._asdict()
    heading = {"id": run_id, "owner": owner, "title": title, "order_form": form, "planned": planned}
    connection.execute(insert(runs).values(status="queued", created_at=now, seen_at=now, **heading, **blank))


def find(connection: Connection, run_id: str, lost_before: float) -> Run | None:
    stored = [runs.c[each.name] for each in fields(Run) if each.name != "ahead"]
    row = connection.execute(
        select(*stored, runs.c.created_at, runs.c.seen_at).where(runs.c.id == run_id)
    ).first()
    if row is None:
        return None
    status = _status(row, lost_before)
    earlier = select(func.count()).where(_open(lost_before), runs.c.created_at < row.created_at)
    ahead = connection.execute(earlier).scalar_one() if status == "queued" else 0
    values: dict[str, Any] = {column.name: row._mapping[column] for column in stored}
    values.update(status=status, ahead=ahead)
    return Run(**values)


def of_player(
    connection: Connection, owners: PlayerIds, skip: int, most: int, lost_before: float
) -> list[Listed]:
    """The newest first."""
    query = select(*(runs.c[name] for name in Listed._fields), runs.c.seen_at).where(runs.c.owner.in_(owners))
    rows = connection.execute(query.order_by(runs.c.created_at.desc()).offset(skip).limit(most))
    return [Listed(*row[:-1])._replace(status=_status(row, lost_before)) for row in rows]


def same_order(
    connection: Connection, owners: Sequence[str], form: dict[str, str], since: float, lost_before: float
) -> str | None:
    """The id of their run from this very form, if it is open, or was ordered lately and has finished."""
    just_finished = (runs.c.status == "finished") & (runs.c.created_at >= since)
    query = select(runs.c.id, runs.c.order_form).where(
        runs.c.owner.in_(owners), _open(lost_before) | just_finished
    )
    return next((row.id for row in connection.execute(query) if row.order_form == form), None)


def disown(connection: Connection, owners: Sequence[str]) -> None:
    """Their links still open. Open runs are cancelled, since nobody else could do that afterwards."""
    theirs = update(runs).where(runs.c.owner.in_(owners))
    connection.execute(theirs.where(runs.c.status.in_(OPEN)).values(status="cancelled"))
    connection.execute(theirs.values(owner=""))


def plots_of(connection: Connection, run_id: str) -> list[str]:
    return connection.scalar(select(runs.c.plots).where(runs.c.id == run_id)) or []


def records_of(connection: Connection, run_id: str) -> list[Json]:
    return connection.scalar(select(runs.c.records).where(runs.c.id == run_id)) or []


def next_queued(connection: Connection) -> tuple[str, dict[str, str]] | None:
    oldest = select(runs.c.id, runs.c.order_form).where(runs.c.status == "queued").order_by(runs.c.created_at)
    row = connection.execute(oldest.limit(1)).first()
    return (row.id, row.order_form) if row else None


def change_status(
    connection: Connection, run_id: str, before: tuple[Status, ...], after: Status, now: float
) -> bool:
    """Change a run's status, unless someone else changed it first."""
    change = (
        update(runs).where(runs.c.id == run_id, runs.c.status.in_(before)).values(status=after, seen_at=now)
    )
    return connection.execute(change).rowcount == 1


def save_snapshot(connection: Connection, run_id: str, snapshot: Snapshot) -> None:
    still_running = update(runs).where(runs.c.id == run_id, runs.c.status == "running")
    connection.execute(still_running.values(headline=snapshot.result.get("headline"), **snapshot._asdict()))


def delete_old(connection: Connection, before: float) -> None:
    old = select(runs.c.id).where(runs.c.seen_at < before).limit(RUNS_A_SWEEP)
    connection.execute(delete(runs).where(runs.c.id.in_(old)))
