"""`cardtable serve`."""

from typing import Annotated

import typer

Database = Annotated[
    str | None, typer.Option(metavar="URL", help="An SQLAlchemy URL.  [default: sqlite:///cardtable.db]")
]
PublicUrl = Annotated[
    str | None, typer.Option(metavar="URL", help="Where people reach the site, if through a proxy.")
]


def serve(
    host: Annotated[
        str | None, typer.Option(help="0.0.0.0 lets your network in.  [default: 127.0.0.1]")
    ] = None,
    port: Annotated[int | None, typer.Option(help="[default: 8000]")] = None,
    database: Database = None,
    public_url: PublicUrl = None,
) -> None:
    """Run the server. Each flag is also a CARDTABLE_* environment variable."""
    from app.settings import read_settings

    settings = read_settings(host=host, port=port, database=database, public_url=public_url)
    from app.main import create_app
    from app.server.run import run

    run(create_app, settings)
