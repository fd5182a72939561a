"""What the feature that made a room adds to its page."""

from typing import NamedTuple

from markupsafe import Markup

from app.store.policy import Secret
from app.store.values import Room, Scope
from app.web.rendering.slots import NO_SLOTS, Slots


class RoomKind(NamedTuple):
    """Calling it fills a slot, whose macro is given this and then the other arguments."""

    slots: Slots = NO_SLOTS
    name: str = ""
    room_id: str = ""
    game_id: str = ""
    part_of: Scope | None = None
    secret: Secret | None = None
    has_played: bool = False
    script: str | None = None

    def __call__(self, slot: str, *args: object) -> Markup:
        return self.slots(slot, self, *args)


# The same for all ordinary rooms, so that they share their renders.
NO_KIND = RoomKind()


def kind_of(room: Room, slots: Slots) -> RoomKind:
    if room.kind is None:
        return NO_KIND
    has_played = any(match.ending for match in room.matches)
    own = slots.of_kind(room.kind)
    return RoomKind(
        own, room.kind, room.id, room.game, room.part_of, room.policy.secret, has_played, room.policy.script
    )
