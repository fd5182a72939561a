"""Sitting down with one tap, from a list that may be out of date."""

from app.rooms.actions import seating
from app.rooms.live import LiveRoom
from app.rooms.roster import Visitor
from engine.refusals import Refusal

_TOO_LATE = ("room_full", "not_in_lobby", "no_such_room", "removed")


async def try_to_sit(live: LiveRoom, visitor: Visitor, name: str) -> bool:
    """Someone who gets no seat is told why by the room's own page."""
    try:
        await live.do(seating.drop_in, visitor, name)
    except Refusal as refusal:
        if refusal.code not in _TOO_LATE:
            raise
        return False
    return True
