"""`cardtable operator`."""

import json
import sys
from typing import Annotated

import typer

from app.cli.serve import Database, PublicUrl


def operator(
    database: Database = None,
    public_url: PublicUrl = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a token for the API instead.")] = False,
) -> None:
    """Print a link that lets one browser into the operator's page. It works beside a running server."""
    from app.features.operator.queries.access import new_link, new_operator_token
    from app.features.operator.settings import OperatorSettings
    from app.settings import read_settings
    from app.store.beside import write_beside_server

    settings = read_settings(database=database, public_url=public_url).of(OperatorSettings)
    seconds = settings.operator_link_lifetime
    if as_json:
        print(json.dumps({"token": write_beside_server(settings.database, new_operator_token)}))
        return
    print(write_beside_server(settings.database, lambda connection: new_link(connection, settings)))
    print(f"It works once, within {seconds / 60:g} minutes. Whoever opens it runs the site.", file=sys.stderr)
