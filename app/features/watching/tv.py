"""What Watch TV shows: the best listed match, or else bots, in one room that runs while it is watched."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from app.errors import NotFound
from app.features.watching.listings import is_on_air, listings
from app.features.watching.queries import latest_room
from app.rooms.actions import lifecycle, seating
from app.rooms.actions.draft import Draft
from app.rooms.keys import room_id_from
from app.rooms.live import LiveRoom
from app.rooms.registry import RoomRegistry
from app.store.policy import ARRANGED
from engine.game import AnyGame
from engine.sight import Level

TV = "tv"


class TvBots(NamedTuple):
    """Among the `extras` of a game's kit. Watch TV falls back on the first game that has them."""

    levels: tuple[Level, ...]


async def tune_in(rooms: RoomRegistry, game: AnyGame, bots: Sequence[Level], watching: str = "") -> LiveRoom:
    """A viewer stays with the room that they are `watching` for as long as its match goes on."""
    if (live := rooms.in_memory(watching)) and (
        _is_worth_showing(live) or (_is_the_bots(live) and live.state.playing)
    ):
        return live
    if best := next(filter(_is_worth_showing, (await listings(rooms)).matches), None):
        return best
    live = await _room_for_bots(rooms, game, bots)
    if not live.state.playing:
        await live.do(_play_again)
    return live


def _is_worth_showing(live: LiveRoom) -> bool:
    """A match that waits for someone is not, whoever else has it open."""
    return is_on_air(live) and not (live.presence.holdups or live.state.room.move_days)


def _is_the_bots(live: LiveRoom) -> bool:
    return live.state.room.kind == TV


async def _room_for_bots(rooms: RoomRegistry, game: AnyGame, bots: Sequence[Level]) -> LiveRoom:
    """When it has had as many matches as a room may, the next takes its place."""
    latest = await rooms.store.read(latest_room, TV) or ""
    with suppress(NotFound):
        live = await rooms.open(latest)
        if live.state.playing or len(live.state.room.matches) < live.settings.max_room_matches:
            return live

    def set_up(draft: Draft) -> None:
        for level in bots:
            seating.seat_bot(draft, level)
        lifecycle.begin_match(draft)

    room = lifecycle.new_room(
        game, game.options.read({}), None, policy=ARRANGED._replace(admits_people=False)
    )
    return await rooms.open_or_create(room._replace(id=room_id_from(f"tv {latest}"), kind=TV), set_up)


def _play_again(draft: Draft) -> None:
    if draft.room.status == "finished":
        lifecycle.begin_match(draft)
