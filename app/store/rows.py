"""Stored values as rows, and back. Fields and columns are paired by name, never by position.

A field that has no column fails when this module is imported, so it cannot go unsaved.
"""

from collections.abc import Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, Table, select

from app.store import tables
from app.store.policy import Policy
from app.store.values import MatchHeading, Member, Note, Room

ValueT = TypeVar("ValueT", bound=NamedTuple)


class RowFormat(Generic[ValueT]):
    def __init__(self, kind: type[ValueT], table: Table, stored_elsewhere: tuple[str, ...] = ()) -> None:
        self.table = table
        self._names = [name for name in kind._fields if name not in stored_elsewhere]
        self.select = select(*(table.c[name] for name in self._names))
        self._adapter = TypeAdapter(kind)

    def to_row(self, value: ValueT) -> dict[str, Any]:
        return {name: _as_json(getattr(value, name)) for name in self._names}

    def from_row(self, row: Mapping[Any, Any]) -> ValueT:
        return self._adapter.validate_python({name: row[name] for name in self._names})

    def load(
        self, connection: Connection, *where: ColumnElement[bool], order: str = ""
    ) -> tuple[ValueT, ...]:
        query = self.select.where(*where).order_by(self.table.c[order] if order else None)
        return tuple(map(self.from_row, connection.execute(query).mappings()))


def _as_json(field: Any) -> Any:
    """Values inside a JSON column keep their names too."""
    if isinstance(field, Policy):
        return field.to_json()
    if not isinstance(field, tuple):
        return field
    return field._asdict() if hasattr(field, "_asdict") else [_as_json(item) for item in field]


ROOMS = RowFormat(Room, tables.rooms, stored_elsewhere=("members", "matches"))
MEMBERS = RowFormat(Member, tables.members)
MATCHES = RowFormat(MatchHeading, tables.matches)
NOTES = RowFormat(Note, tables.notes)
