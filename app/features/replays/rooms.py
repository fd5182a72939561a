"""Rooms that are made from a replay. Each keeps any secret that its cards are."""

from itertools import islice

from app.features.replays.timeline import Position, Timeline
from app.rooms.actions import lifecycle, seating
from app.rooms.actions.draft import Draft
from app.rooms.live import LiveRoom
from app.rooms.registry import RoomRegistry
from app.store.policy import Policy
from app.store.values import PlayerId, Room
from engine.entries import Seat
from engine.sight import Level

AGAIN, RETRY = "again", "retry"
BOT_LEVEL: Level = "normal"


def _room(timeline: Timeline, host: PlayerId, kind: str, policy: Policy) -> Room:
    policy = policy._replace(lapses=True, secret=timeline.heading.policy.secret)
    return lifecycle.new_room(timeline.game, timeline.options, host, timeline.deals, policy)._replace(
        kind=kind
    )


async def open_again(rooms: RoomRegistry, host: PlayerId, timeline: Timeline) -> LiveRoom:
    """A lobby with the same deals, which need the same seats and rules."""
    players = len(timeline.names)

    def set_up(draft: Draft) -> None:
        lifecycle.set_take_backs(draft, host, True)
        draft.announce("set_deal", num=players)

    return await rooms.create(
        _room(timeline, host, AGAIN, Policy(rules_change=False, table_size=players)), set_up
    )


async def open_retry(
    rooms: RoomRegistry,
    host: PlayerId,
    name: str,
    seat: Seat,
    timeline: Timeline,
    position: Position,
    address: str,
) -> LiveRoom:
    """A match that goes on from that position, with bots in the other seats."""

    def set_up(draft: Draft) -> None:
        lifecycle.set_take_backs(draft, host, True)
        draft.amend(draft.admit(host), name=name, seat=seat)
        for _ in timeline.names[1:]:
            seating.seat_bot(draft, BOT_LEVEL)
        draft.announce("retry")
        lifecycle.begin_match(draft)

    room = _room(timeline, host, RETRY, Policy(counts=False, starts_midway=True))
    return await rooms.create_midway(room, set_up, list(islice(timeline.log(), position.seq)), address)
