"""The changes to a room that may put words before strangers, with the site's warden told of them."""

from collections.abc import Callable
from typing import TypeVar

from app.rooms.actions.draft import Draft
from app.rooms.live import LiveRoom
from app.rooms.roster import Visitor
from app.store.values import scope_of_room
from app.web.moderation import MAKER, Warden

ResultT = TypeVar("ResultT")


class Author:
    """Someone at an address."""

    def __init__(self, warden: Warden, address: str, visitor: Visitor) -> None:
        self._warden, self._address, self._visitor = warden, address, visitor

    def judged(self, action: Callable[[Draft], ResultT]) -> Callable[[Draft], ResultT]:
        def as_allowed(draft: Draft) -> ResultT:
            draft.may_publish = self._warden.allows(self._address)
            return action(draft)

        return as_allowed

    async def do(self, live: LiveRoom, action: Callable[..., ResultT], *args: object) -> ResultT:
        outcome = await live.do(self.judged(lambda draft: action(draft, self._visitor, *args)))
        await self.has_written_in(live)
        return outcome

    async def has_written_in(self, live: LiveRoom) -> None:
        """Of a private room the warden is told nothing, until it is made public."""
        roster = live.state.roster
        if (own := roster.by_player.get(self._visitor)) and live.authors.get(own.id) != (self._address, True):
            live.authors[own.id] = (self._address, False)
        live.authors = {member: each for member, each in live.authors.items() if member in roster.by_id}
        untold = {member: address for member, (address, is_told) in live.authors.items() if not is_told}
        if untold and live.state.room.is_public:
            live.authors |= {member: (address, True) for member, address in untold.items()}
            addresses = {str(member): address for member, address in untold.items()}
            if roster.host and roster.host.id in untold:
                addresses[MAKER] = untold[roster.host.id]
            await self._warden.note(scope_of_room(live.id), addresses)
