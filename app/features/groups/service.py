"""Making groups and their rooms, for the pages and the API alike."""

from collections.abc import Callable, Iterable
from typing import Annotated, NamedTuple

from fastapi import Depends, Request

from app.clock import HOUR
from app.errors import NotAllowed
from app.features.groups.queries import members, rooms
from app.features.groups.settings import GroupSettings
from app.features.groups.values import GROUP, Group, Place, new_key
from app.players.callers import Caller, PlayerIds
from app.rooms.actions import seating
from app.rooms.actions.draft import Draft
from app.rooms.keys import new_room_id, room_id_in
from app.rooms.live import LiveRoom
from app.rooms.names import read_name, read_title
from app.store.values import PlayerId, Room
from app.web.feature import service_of
from app.web.http.door import caller_of
from app.web.http.limits import address_of
from app.web.http.visits import as_author, counting_misses
from app.web.moderation import MAKER
from app.web.site import Site, site_of
from engine.refusals import Phrase

GUESSES_PER_HOUR = 20  # at a new browser's number, by one player


class Groups:
    def __init__(self, site: Site) -> None:
        self._store, self.settings = site.store, site.settings.of(GroupSettings)
        self._warden = site.warden
        self._made = site.limits.rate(
            self.settings.groups_per_hour,
            HOUR,
            "too_many_groups",
            Phrase("Too many groups: the limit is %(most)s an hour. Wait and try again."),
        )
        self.guesses = site.limits.rate(
            GUESSES_PER_HOUR,
            HOUR,
            "too_many_wrong",
            Phrase("Too many tries: the limit is %(most)s an hour. Wait and try again."),
        )

    async def create(
        self,
        address: str,
        title: object,
        people: Iterable[tuple[PlayerId, object]],
        from_match: str | None = None,
    ) -> Group:
        """Its id is that of an earlier one, if the match already has one."""
        group = Group(new_room_id(), read_title(title), new_key(), from_match=from_match)
        named = [(player, read_name(name)) for player, name in people]
        self._warden.require_allowed(address)
        self._made.count(address)
        made = group._replace(id=await self._store.write(members.create, group, named, self.settings))
        if made.id == group.id:
            await self._warden.note(made.path, {MAKER: address})
        return made


class Visit(NamedTuple):
    request: Request
    place: Place
    ids: PlayerIds  # the caller's own: a lent seat brings no place in a group

    @property
    def site(self) -> Site:
        return site_of(self.request)

    @property
    def group(self) -> Group:
        return self.place.group

    @property
    def settings(self) -> GroupSettings:
        return service_of(self.request, Groups).settings

    async def change(self, work: Callable[..., object], *args: object, **kwargs: object) -> None:
        """`work` is given a connection, the group's id and the caller's."""
        await self.site.store.write(work, self.group.id, self.ids, *args, **kwargs)

    def require_key(self, key: str) -> None:
        try:
            self.place.require_key(key)
        except NotAllowed:
            self.site.limits.misses.count(address_of(self.request))
            raise

    async def join(self, caller: Caller, name: object, key: str) -> int:
        self.require_key(key)
        return await self.site.store.write(
            members.join, self.group.id, caller.ids, read_name(name), key, self.settings
        )

    async def open_table(
        self, room: Room, rules: Callable[[Draft], None], challenged: int | None = None
    ) -> LiveRoom:
        """The caller is its host, and has its first seat."""
        site, member = self.site, self.place.require_member()

        def set_up(draft: Draft) -> None:
            rules(draft)
            seating.sit(draft, self.ids[0], member.name)

        author = as_author(self.request, self.ids[0])
        new_room = site.rooms.prepare(
            room._replace(kind=GROUP, part_of=self.group.path), author.judged(set_up)
        )
        site.limits.rooms.count(address_of(self.request))
        await site.store.write(rooms.add, self.group.id, self.ids, new_room, challenged, site.store.listeners)
        await author.has_written_in(live := site.rooms.adopt(new_room))
        return live


async def visit(request: Request, group_id: str) -> Visit:
    caller = await caller_of(request)
    ids = caller.ids if caller else ()
    async with counting_misses(request):
        place = await site_of(request).store.read(members.find, room_id_in(group_id) or "", ids)
    return Visit(request, place, ids)


async def _members_visit(request: Request, group_id: str) -> Visit:
    (here := await visit(request, group_id)).place.require_member()
    return here


GroupVisit = Annotated[Visit, Depends(visit)]
MembersVisit = Annotated[Visit, Depends(_members_visit)]
