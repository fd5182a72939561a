"""A group as something that can be reported: its title, and for its members their names."""

from starlette.requests import HTTPConnection

from app.features.groups.queries import members, owning
from app.rooms.keys import room_id_in
from app.web.http.door import caller_of
from app.web.moderation import MAKER, Exhibit, Reportable, Sighting
from app.web.site import site_of


async def _look(connection: HTTPConnection, group_id: str) -> Sighting:
    store, caller = site_of(connection).store, await caller_of(connection)
    place = await store.read(members.find, room_id_in(group_id) or "", caller.ids if caller else ())
    is_member = place.own is not None and place.own.status == "in"
    people = await store.read(members.present, place.group.id) if is_member else ()
    names = (Exhibit("name", each.name) for each in people)
    return Sighting(place.group.path, [Exhibit("title", place.group.title, MAKER), *names])


async def _reword(connection: HTTPConnection, group_id: str, exhibit: Exhibit, new: str) -> None:
    store = site_of(connection).store
    if exhibit.kind == "title":
        await store.write(members.amend_group, group_id, title=new)
    else:
        await store.write(owning.replace_name, group_id, exhibit.text, new)


async def _delete(connection: HTTPConnection, group_id: str) -> None:
    await site_of(connection).store.write(owning.erase, group_id)


GROUPS = Reportable(_look, _reword, _delete)
