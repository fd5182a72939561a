"""Bringing a database up to this release's format."""

import sqlite3

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, inspect
from sqlalchemy.exc import SQLAlchemyError

from app.paths import MIGRATIONS
from app.store.engines import for_writing
from app.store.errors import Unusable, cause_of


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def migrate(engine: Engine) -> None:
    """Run the migrations that are due, all in one transaction. Raises `Unusable`."""
    try:
        with engine.connect() as connection:
            _require_known_format(connection)
        with for_writing(engine).connect() as connection:
            _prepare_sqlite(connection)
            with connection.begin():
                config = alembic_config()
                config.attributes["connection"] = connection
                command.upgrade(config, "head")
                # Fails here, and not at the first move, if the database cannot be written.
                connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
    except (SQLAlchemyError, sqlite3.Error) as error:
        raise Unusable(f"The database {engine.url} cannot be used: {cause_of(error)}.") from None
    finally:
        engine.dispose()  # so that no connection with its foreign keys off is used again


def _require_known_format(connection: Connection) -> None:
    url, revision = connection.engine.url, MigrationContext.configure(connection).get_current_revision()
    if revision is None:
        if set(inspect(connection).get_table_names()) - {"alembic_version"}:
            raise Unusable(f"The database {url} holds another program's tables, and was left untouched.")
    elif revision not in {
        each.revision for each in ScriptDirectory.from_config(alembic_config()).walk_revisions()
    }:
        raise Unusable(
            f"The database {url} is from a newer Cardtable, and was left untouched. Upgrade to open it."
        )


def _prepare_sqlite(connection: Connection) -> None:
    driver = connection.connection.driver_connection
    if isinstance(driver, sqlite3.Connection):
        driver.execute("PRAGMA journal_mode=WAL")
        # Rebuilding a table with foreign keys on would delete the rows that refer to it.
        driver.execute("PRAGMA foreign_keys=OFF")
