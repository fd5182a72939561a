"""Writing to a database from a command, while its server may be running."""

from collections.abc import Callable
from typing import TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

from app.store import backends, schema
from app.store.errors import UnusableDatabase, cause_of

ResultT = TypeVar("ResultT")

SECONDS_TO_WAIT = 10


def write_beside_server(database: str, work: Callable[[Connection], ResultT]) -> ResultT:
    url = backends.read_url(database)
    if url.get_backend_name() == "sqlite" and not (file := backends.sqlite_file(url)).is_file():
        raise UnusableDatabase(
            f"There is no database at {file.resolve()}. Name the server's with --database."
        )
    engine = backends.connect(url, SECONDS_TO_WAIT)
    try:
        with backends.for_writing(engine).begin() as connection:
            schema.require_current_format(connection)
            return work(connection)
    except SQLAlchemyError as error:
        raise UnusableDatabase(
            f"The database {backends.shown(url)} cannot be used: {cause_of(error)}."
        ) from None
    finally:
        engine.dispose()
