"""`cardtable copy-database`."""

from typing import Annotated

import typer


def copy_database(
    source: Annotated[str, typer.Argument(metavar="FROM", help="Such as sqlite:///cardtable.db")],
    target: Annotated[str, typer.Argument(metavar="TO", help="An empty database: postgresql://...")],
) -> None:
    """Move a site from SQLite to PostgreSQL. Stop its server first."""
    from app.store import copying

    counts = copying.copy_database(source, target)
    for table, rows in counts.items():
        print(f"{rows:>12,}  {table}")
    print(f"Copied and checked {sum(counts.values()):,} rows.")
