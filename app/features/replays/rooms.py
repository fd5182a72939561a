"""Trying again from a position of another match, with bots in the other seats."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from app.rooms.actions import lifecycle, seating
from app.rooms.actions.draft import Draft
from app.rooms.live import LiveRoom
from app.rooms.registry import RoomRegistry
from engine.entries import Json, Seat
from engine.game import AnyGame
from engine.sight import Level

BOT_LEVEL: Level = "normal"


class Retry(NamedTuple):
    game: AnyGame
    options: Any
    players: int
    deals: Sequence[Json]
    log: Sequence[Json]  # up to the position
    seat: Seat
    name: str


async def open_retry(rooms: RoomRegistry, caller: str, retry: Retry, address: str) -> LiveRoom:
    def set_up(draft: Draft) -> None:
        lifecycle.set_take_backs(draft, caller, True)
        draft.amend(draft.admit(caller), name=retry.name, seat=retry.seat)
        for _ in range(retry.players - 1):
            seating.add_bot(draft, caller, BOT_LEVEL)
        draft.announce("retry")
        lifecycle.start(draft, caller)

    room = lifecycle.new_room(retry.game, retry.options, caller, retry.deals)._replace(purpose="retry")
    return await rooms.create_midway(room, set_up, retry.log, address)
