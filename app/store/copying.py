"""Moving a site from SQLite to PostgreSQL."""

import hashlib
import json
from typing import NamedTuple

from sqlalchemy import URL, Connection, MetaData, Table, insert, literal, select
from sqlalchemy.exc import SQLAlchemyError

from app.store import backends, cluster, schema
from app.store.errors import UnusableDatabase, cause_of
from engine.refusals import Malformed

ROWS_AT_ONCE = 500
# One statement may take this long. Nobody is waiting to play.
SECONDS_TO_WAIT = 60
_NOT_COPIED = {"alembic_version", cluster.servers.name, cluster.presence.name}


class TableDigest(NamedTuple):
    rows: int
    checksum: int  # a sum, because the two databases sort text differently


def copy_database(from_text: str, to_text: str) -> dict[str, int]:
    """Copy all or nothing, and return the number of rows in each table. The source is only read."""
    from_url, to_url = backends.read_url(from_text), backends.read_url(to_text)
    if (from_url.get_backend_name(), to_url.get_backend_name()) != ("sqlite", "postgresql"):
        raise UnusableDatabase("copy-database copies from an sqlite:/// URL to a postgresql:// one.")
    if not (file := backends.sqlite_file(from_url)).is_file():
        raise UnusableDatabase(f"There is no database at {file.resolve()}.")
    try:
        return _copy(from_url, to_url)
    except (SQLAlchemyError, Malformed) as error:
        raise UnusableDatabase(f"Nothing was copied: {cause_of(error).rstrip('.')}.") from None


def _copy(from_url: URL, to_url: URL) -> dict[str, int]:
    old, new = backends.connect(from_url, SECONDS_TO_WAIT), backends.connect(to_url, SECONDS_TO_WAIT)
    try:
        with old.begin() as source:
            schema.require_current_format(source)
            schema.migrate(new)
            with backends.for_writing(new).begin() as target:
                originals, copies = _tables(source), _tables(target)
                for copy in copies.values():
                    _claim(target, copy)
                return {
                    name: _copy_table(source, originals[name], target, copy) for name, copy in copies.items()
                }
    finally:
        old.dispose()
        new.dispose()


def _tables(connection: Connection) -> dict[str, Table]:
    """As the database has them, so that none is forgotten; parents first."""
    found = MetaData()
    found.reflect(connection)
    return {table.name: table for table in found.sorted_tables if table.name not in _NOT_COPIED}


def _claim(target: Connection, table: Table) -> None:
    target.exec_driver_sql(f"LOCK {target.dialect.identifier_preparer.format_table(table)} IN EXCLUSIVE MODE")
    if target.scalar(select(literal(1)).select_from(table).limit(1)):
        raise UnusableDatabase(
            f"The database {backends.shown(target.engine.url)} is not empty: it has rows in {table.name}. "
            "Nothing was copied."
        )


def _copy_table(source: Connection, original: Table, target: Connection, copy: Table) -> int:
    for rows in source.execute(select(original)).mappings().partitions(ROWS_AT_ONCE):
        target.execute(insert(copy), [dict(row) for row in rows])
    digest = _digest(source, original)
    if _digest(target, copy) != digest:
        raise UnusableDatabase(f"The copy of {copy.name} does not match the original, so nothing was copied.")
    return digest.rows


def _digest(connection: Connection, table: Table) -> TableDigest:
    rows = checksum = 0
    for row in connection.execute(select(table).execution_options(yield_per=ROWS_AT_ONCE)).mappings():
        rows += 1
        checksum += int.from_bytes(hashlib.sha256(json.dumps(dict(row), sort_keys=True).encode()).digest())
    return TableDigest(rows, checksum)
