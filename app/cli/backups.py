"""`cardtable backup` and `cardtable restore`."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.serve import Database


def backup(
    file: Annotated[Path, typer.Argument(help="A new file, or a folder in which backups rotate.")],
    database: Database = None,
) -> None:
    """Make a checked copy of an SQLite database, also while people play."""
    from app.settings import read_settings
    from app.store import backups

    settings = read_settings(database=database)
    source = backups.file_of(settings.database)
    if file.is_dir():
        file = backups.rotate(source, file, settings.backups_kept)
    else:
        backups.back_up(source, file)
    print(f"Backed up to {file}")


def restore(file: Annotated[Path, typer.Argument(help="A backup.")], database: Database = None) -> None:
    """Put a backup in the place of an SQLite database, which is kept. Stop its server first."""
    from app.settings import read_settings
    from app.store import backups

    database = read_settings(database=database).database
    kept = backups.restore(file, database)
    print(f"Restored {file} as {backups.file_of(database)}")
    if kept:
        print(f"The database that was there is kept as {kept}")
