"""Subscriptions, and the queue of notifications."""

import time
from collections.abc import Collection, Iterable, Sequence

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, text, update

from app.features.notifications.occasions import Call, calls_for, calls_to_move, is_still_true
from app.features.notifications.tables import outbox, push_keys, reminders, subscriptions
from app.features.notifications.values import Notice, Subscription
from app.players.callers import PlayerIds, ids_of
from app.players.devices import as_it_stands
from app.players.passes import has_pass
from app.players.tokens import DeviceId
from app.store.loading import load_without_matches, rooms_waiting_for
from app.store.player_tables import enrol
from app.store.rows import RowFormat
from app.store.tables import rooms
from app.store.values import Change, Member, Room

_SUBSCRIPTIONS, _NOTICES = RowFormat(Subscription, subscriptions), RowFormat(Notice, outbox)
_ADD_KEY = text("INSERT INTO push_keys (name, private_key) VALUES ('vapid', :key) ON CONFLICT DO NOTHING")
_QUEUE = text(
    "INSERT INTO outbox (room_id, subscription, occasion, about, due_at, tries) "
    "VALUES (:room_id, :subscription, :occasion, :about, :due_at, :tries) ON CONFLICT DO NOTHING"
)


def private_key(connection: Connection, if_there_is_none: str) -> str:
    connection.execute(_ADD_KEY, {"key": if_there_is_none})
    return str(connection.scalar(select(push_keys.c.private_key)))


# Subscriptions


def subscribe(connection: Connection, device: DeviceId, new: Subscription, most: int) -> None:
    caller = as_it_stands(connection, device)
    if new.player not in caller.ids:
        return  # it was signed out meanwhile
    enrol(connection, [new.player])
    connection.execute(delete(subscriptions).where(subscriptions.c.id == new.id))
    connection.execute(insert(subscriptions), _SUBSCRIPTIONS.to_row(new))
    theirs = _SUBSCRIPTIONS.load(connection, subscriptions.c.player.in_(caller.ids), order="made_at")
    _unsubscribe(connection, subscriptions.c.id.in_([each.id for each in theirs[:-most]]))


def queue_turns_under_way(connection: Connection, new: Subscription, notify_after: float) -> None:
    """What has not yet been told of the matches that already wait for this player."""
    player_ids = ids_of(connection, new.player)
    for room_id in rooms_waiting_for(connection, player_ids):
        room = load_without_matches(connection, room_id)
        for call in calls_to_move(room) if room else ():
            if (
                call.player in player_ids
                and call.due_at + notify_after * (call.occasion == "turn") > time.time()
            ):
                connection.execute(_QUEUE, Notice(room_id, new.id, *call[1:])._asdict())


def _unsubscribe(connection: Connection, which: ColumnElement[bool]) -> None:
    connection.execute(
        delete(outbox).where(outbox.c.subscription.in_(select(subscriptions.c.id).where(which)))
    )
    connection.execute(delete(subscriptions).where(which))


def drop_subscription(connection: Connection, subscription: str) -> None:
    _unsubscribe(connection, subscriptions.c.id == subscription)


def unsubscribe_device(connection: Connection, handle: str) -> None:
    _unsubscribe(connection, subscriptions.c.device == handle)


def player_forgotten(connection: Connection, player_ids: PlayerIds) -> None:
    _unsubscribe(connection, subscriptions.c.player.in_(player_ids))


# Queueing


def room_changed(connection: Connection, change: Change) -> None:
    before, after = change.before, change.after
    if before and before.waiting_since not in (None, after.waiting_since):
        connection.execute(
            delete(outbox).where(outbox.c.room_id == after.id, outbox.c.about == str(before.waiting_since))
        )
    queue(connection, after.id, calls_for(change, time.time()))


def queue(connection: Connection, room_id: str, calls: Iterable[Call]) -> bool:
    """Returns whether any of the players has a browser to be told in."""
    rows = [
        Notice(room_id, subscription, *call[1:])._asdict()
        for call in calls
        for subscription in connection.scalars(
            select(subscriptions.c.id).where(subscriptions.c.player.in_(ids_of(connection, call.player)))
        )
    ]
    if rows:
        connection.execute(_QUEUE, rows)
    return bool(rows)


def remind(connection: Connection, room_id: str, member: int, call: Call, since: float, most: int) -> bool:
    """False if that member cannot be notified, or has been reminded that often since then."""
    if not connection.scalar(select(rooms.c.id).where(rooms.c.id == room_id).with_for_update()):
        return False
    theirs = (reminders.c.room_id == room_id) & (reminders.c.member == member)
    connection.execute(delete(reminders).where(theirs, reminders.c.sent_at < since))
    is_allowed = (connection.scalar(select(func.count()).where(theirs)) or 0) < most
    if not (is_allowed and queue(connection, room_id, [call])):
        return False
    connection.execute(insert(reminders), {"room_id": room_id, "member": member, "sent_at": call.due_at})
    return True


# Sending


def due(
    connection: Connection, now: float, notify_after: float, busy: Collection[str], passcode: str, most: int
) -> list[tuple[Notice, Subscription]]:
    """But for those of the `busy` origins, and of devices that have yet to give the site's `passcode`."""
    is_fresh_turn = (outbox.c.occasion == "turn") & (outbox.c.tries == 0)
    query = (
        select(outbox, subscriptions)
        .join(subscriptions, subscriptions.c.id == outbox.c.subscription)
        .where(outbox.c.due_at <= now, ~is_fresh_turn | (outbox.c.due_at <= now - notify_after))
        .where(subscriptions.c.origin.not_in(busy))
    )
    if passcode:
        query = query.where(has_pass(subscriptions.c.device, passcode))
    rows = connection.execute(query.order_by(outbox.c.due_at).limit(most)).mappings()
    return [(_NOTICES.from_row(row), _SUBSCRIPTIONS.from_row(row)) for row in rows]


def _is(notice: Notice) -> Sequence[ColumnElement[bool]]:
    return [
        outbox.c[name] == getattr(notice, name) for name in ("room_id", "subscription", "occasion", "about")
    ]


def put_off(connection: Connection, notice: Notice, until: float) -> bool:
    """It counts as a try. False if another server has tried it meanwhile."""
    unchanged = update(outbox).where(*_is(notice), outbox.c.tries == notice.tries)
    return bool(connection.execute(unchanged.values(due_at=until, tries=notice.tries + 1)).rowcount)


def settle(connection: Connection, notice: Notice) -> None:
    connection.execute(delete(outbox).where(*_is(notice)))


def if_still_true(connection: Connection, notice: Notice, to: Subscription) -> tuple[Room, Member] | None:
    """Its room as it stands, and its reader, who need not have been there."""
    room, player_ids = load_without_matches(connection, notice.room_id), ids_of(connection, to.player)
    if room is None:
        return None
    reader = next((each for each in room.members if each.player in player_ids), Member(0))
    return (room, reader) if is_still_true(notice.occasion, notice.about, room, reader) else None
