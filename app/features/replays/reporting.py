"""A replay as something that can be reported: its players' names."""

from starlette.requests import HTTPConnection

from app.errors import NotFound
from app.features.replays import queries
from app.features.replays.cache import TimelineCache
from app.rooms.actions import redacting
from app.store.loading import room_of
from app.web.feature import service_of
from app.web.moderation import MAKER, Exhibit, Reportable, Sighting
from app.web.site import site_of


async def _look(connection: HTTPConnection, match_id: str) -> Sighting:
    """A match that was played here belongs to its players, so only an upload can be deleted."""
    heading = await service_of(connection, TimelineCache).heading(match_id)
    is_upload = not heading.members
    names = dict.fromkeys((*heading.players, *(each.name for each in heading.handovers)))
    exhibits = [Exhibit("name", name, MAKER if is_upload else None) for name in names]
    return Sighting(f"/m/{heading.id}", exhibits, may_be_deleted=is_upload)


async def _reword(connection: HTTPConnection, match_id: str, exhibit: Exhibit, new: str) -> None:
    site = site_of(connection)
    try:
        room_id = await site.store.read(room_of, match_id)
        live = await site.rooms.open(room_id or "")
        await live.do(redacting.replace_name, exhibit.text, new)
    except NotFound:
        await site.store.write(queries.replace_name, match_id, exhibit.text, new)


async def _delete(connection: HTTPConnection, match_id: str) -> None:
    await site_of(connection).store.write(queries.delete_upload, match_id)


REPLAYS = Reportable(_look, _reword, _delete)
