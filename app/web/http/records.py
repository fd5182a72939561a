"""A stored match as the text of its record."""

from collections.abc import Iterable

from starlette.requests import HTTPConnection

from app.store.loading import load_record_log
from app.store.values import MatchHeading
from app.web.http.limits import address_of
from app.web.http.long_json import with_long_list
from app.web.site import site_of
from engine.catalog import GAMES
from engine.entries import Json
from engine.record import CutShort, Record


async def record_text(
    connection: HTTPConnection, heading: MatchHeading, log: Iterable[Json], is_over: bool = True
) -> str:
    game, ending = GAMES[heading.game], heading.ending
    cut_short = None if ending is None or ending == "played" else CutShort(ending, heading.winners)
    fields = Record(game, game.options.read(heading.options), heading.players, (), cut_short).to_json()
    fields |= {"ending": ending} if is_over else {}
    fields |= {"retried": True} if heading.policy.starts_midway else {}
    return await with_long_list(connection, fields, "log", log)


async def stored_record_text(connection: HTTPConnection, heading: MatchHeading) -> str:
    site = site_of(connection)
    async with site.limits.long_reads.turn(address_of(connection)):
        return await record_text(connection, heading, await site.store.read(load_record_log, heading.id))


def attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"', "X-Robots-Tag": "noindex"}
