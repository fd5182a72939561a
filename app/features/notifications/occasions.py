"""What a player is told of, when, and for how long it stays true."""

from collections.abc import Iterator
from typing import NamedTuple

from app.features.notifications.values import Occasion
from app.store.values import Change, Member, PlayerId, Room

WARNING_SHARE = 1 / 6  # of a turn's time is left when its deadline is near: four hours of one day


class Call(NamedTuple):
    player: PlayerId
    occasion: Occasion
    about: str
    due_at: float


def calls_for(change: Change, now: float) -> Iterator[Call]:
    before, after = change.before, change.after
    if before is None or before.waiting_since != after.waiting_since:
        yield from calls_to_move(after)
    if before is None:
        if after.policy.expects_players:
            yield from _to_each(_seated(after), "table_ready", after.match, now)
    elif after.status == "finished":
        if after.move_days and before.status == "playing":
            # Whoever made the last move has seen the end.
            others = [each for each in _seated(after) if each.moved_at <= change.first_seq]
            yield from _to_each(others, "ended", after.match, now)
    elif before.status == "lobby":
        were_seated = {each.id for each in _seated(before)}
        for newcomer in (each for each in _seated(after) if each.id not in were_seated and not each.host):
            yield from _to_each([each for each in after.members if each.host], "sat_down", newcomer.id, now)


def calls_to_move(room: Room) -> Iterator[Call]:
    if room.waiting_since and room.deadline:
        awaited = [each for each in room.members if each.id in room.waits_for]
        near = room.deadline - (room.deadline - room.waiting_since) * WARNING_SHARE
        yield from _to_each(awaited, "turn", room.waiting_since, room.waiting_since)
        yield from _to_each(awaited, "deadline", room.waiting_since, near)


def _seated(room: Room) -> list[Member]:
    return [each for each in room.members if each.seat is not None and each.player]


def _to_each(members: list[Member], occasion: Occasion, about: object, due_at: float) -> Iterator[Call]:
    return (Call(each.player, occasion, str(about), due_at) for each in members if each.player)


def is_still_true(occasion: Occasion, about: str, room: Room, reader: Member) -> bool:
    match occasion:
        case "turn" | "deadline" | "reminder":
            return reader.id in room.waits_for and str(room.waiting_since) == about
        case "ended":
            return room.status == "finished" and str(room.match) == about
        case "table_ready":
            return room.status == "playing" and reader.seat is not None
        case "table_open" | "challenge":
            return room.status == "lobby" and str(room.match) == about and reader.seat is None
        case "sat_down":
            return (
                room.status != "finished"
                and reader.host
                and any(str(each.id) == about for each in _seated(room))
            )
