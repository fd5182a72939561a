"""JSON with a list that can be as long as a match, written without holding the event loop."""

from collections.abc import Iterable

from starlette.requests import HTTPConnection

from app.web.http.limits import address_of
from app.web.site import site_of
from engine.entries import Json
from engine.plain import compact_json


async def with_long_list(connection: HTTPConnection, fields: Json, name: str, items: Iterable[object]) -> str:
    """An object with these fields, and last of all the list."""
    slices = site_of(connection).limits.pacer.in_slices(address_of(connection), items)
    texts = [compact_json(item) async for item in slices]
    others = {key: value for key, value in fields.items() if key != name}
    return f"{compact_json(others | {name: []}).removesuffix(']}')}{','.join(texts)}]}}"
