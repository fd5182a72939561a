"""A room as something that can be reported, and what an operator can do about one."""

from contextlib import suppress

from starlette.requests import HTTPConnection

from app.errors import NotFound, no_such_room
from app.features.operator.queries import reports
from app.rooms.actions import lifecycle, redacting
from app.rooms.actions.draft import Draft
from app.store.values import scope_of_room
from app.web.http.door import caller_of
from app.web.moderation import Exhibit, Reportable, Sighting
from app.web.room.log import typed_lines
from app.web.site import site_of


def unlist(draft: Draft, for_good: bool) -> None:
    policy = draft.room.policy._replace(is_banished=True) if for_good else draft.room.policy
    if draft.room.is_public:
        draft.announce("unlisted_by_operator")
    draft.update(listed=False, wants_players=False, policy=policy)


def end(draft: Draft) -> None:
    if draft.room.status == "playing":
        lifecycle.end_early(draft, "ended_by_operator")


def _rename(draft: Draft, old: str, new: str) -> None:
    """Someone who is muted cannot choose a name, and so cannot change it back."""
    named = [member for member in draft.room.members if member.name == old]
    redacting.replace_name(draft, old, new)
    for member in named:
        draft.announce("renamed_by_operator", name=draft.amend(member, muted=True))


async def _look(connection: HTTPConnection, room_id: str) -> Sighting:
    state, caller = (await site_of(connection).rooms.open(room_id)).state, await caller_of(connection)
    own = state.roster.by_player.get(state.visitor(caller)) if caller else None
    people = [each for each in state.room.members if each.name and not each.bot]
    may_read = (own and own.has_place) or not (state.room.policy.secret or (own and own.removed))
    lines = typed_lines(state, own) if may_read else []
    exhibits = [
        *(Exhibit("name", each.name, str(each.id)) for each in people),
        *(Exhibit("line", each.text, str(each.member), each.number, each.name) for each in reversed(lines)),
    ]
    return Sighting(scope_of_room(state.room.id), exhibits)


async def _reword(connection: HTTPConnection, room_id: str, exhibit: Exhibit, new: str) -> None:
    await (await site_of(connection).rooms.open(room_id)).do(_rename, exhibit.text, new)


async def _delete(connection: HTTPConnection, room_id: str) -> None:
    """Its matches go too, even if its host has deleted it first."""
    site, was_there = site_of(connection), False
    with suppress(NotFound):
        live = await site.rooms.open(room_id)
        await live.do(end)  # whatever waits for its result then goes on
        await live.do(lifecycle.erase)
        was_there = True
    if not (await site.store.write(reports.delete_matches_of, room_id) or was_there):
        raise no_such_room()


ROOMS = Reportable(_look, _reword, _delete)
