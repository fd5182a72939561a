"""Sitting down with one tap, from a list that may be out of date."""

from app.rooms.actions import seating
from app.rooms.live import LiveRoom
from app.web.room.publishing import Author
from engine.refusals import Refusal

_TOO_LATE = ("room_full", "not_in_lobby", "no_such_room", "removed")


async def try_to_sit(live: LiveRoom, author: Author, name: str) -> bool:
    """Someone who gets no seat is told why by the room's own page."""
    try:
        await author.do(live, seating.drop_in, name)
    except Refusal as refusal:
        if refusal.code not in _TOO_LATE:
            raise
        return False
    return True
