"""Bringing a database up to this release's format."""

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, inspect
from sqlalchemy.exc import SQLAlchemyError

from app.paths import MIGRATIONS
from app.store.backends import backend_of, for_writing, shown
from app.store.errors import UnusableDatabase, cause_of
from app.store.maintenance import probe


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
            backend_of(engine.url).prepare_to_migrate(connection)
            with connection.begin():
                config = alembic_config()
                config.attributes["connection"] = connection
                command.upgrade(config, "head")
                # Fails here, and not at the first move, if the database cannot be written.
                probe(connection)
    except (SQLAlchemyError, engine.dialect.loaded_dbapi.Error) as error:
        raise UnusableDatabase(
            f"The database {shown(engine.url)} cannot be used: {cause_of(error)}."
        ) from None
    finally:
        engine.dispose()  # so that no connection that was set up for migrating is used again


def require_current_format(connection: Connection) -> None:
    _require_known_format(connection)
    if _revision_of(connection) != ScriptDirectory.from_config(alembic_config()).get_current_head():
        raise UnusableDatabase(
            f"The database {shown(connection.engine.url)} is not in this release's format. "
            "Start `cardtable serve` on it once, which brings it up to date."
        )


def _require_known_format(connection: Connection) -> None:
    url, revision = shown(connection.engine.url), _revision_of(connection)
    if revision is None:
        if set(inspect(connection).get_table_names()) - {"alembic_version"}:
            raise UnusableDatabase(
                f"The database {url} holds another program's tables, and was left untouched."
            )
    elif not is_known(revision):
        raise UnusableDatabase(
            f"The database {url} is from a newer Cardtable, and was left untouched. Upgrade to open it."
        )


def is_known(revision: str) -> bool:
    return any(
        each.revision == revision for each in ScriptDirectory.from_config(alembic_config()).walk_revisions()
    )


def _revision_of(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()
