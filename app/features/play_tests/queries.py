"""Play-tests with people: making one, giving a group its room, and what comes back."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, exists, func, insert, select, update

from app import clock
from app.errors import NotFound
from app.features.play_tests.tables import answers, groups, tests
from app.players.callers import PlayerIds
from app.store import saving
from app.store.player_tables import enrol
from app.store.rows import MATCHES, RowFormat
from app.store.tables import matches, members, rooms
from app.store.values import Change, MatchHeading, Member, MemberId, PlayerId, Room, Scope
from engine.options import Value
from engine.refusals import Refusal

TEST = "test"  # its kind of room
RATINGS = range(1, 6)
# A room that has not started after this many seconds no longer counts towards an even split.
LOBBY_COUNTS_FOR = 30 * 60


class PlayTest(NamedTuple):
    id: str
    owner: PlayerId
    game: str
    question: str
    rule_sets: tuple[Mapping[str, Value], Mapping[str, Value]]  # by side
    created_at: float
    closed: bool = False


class Answer(NamedTuple):
    rating: int
    line: str = ""


class Group(NamedTuple):
    """One room of a test."""

    room_id: str
    number: int  # from 1
    side: int
    measured: Mapping[str, float] | None  # the lab's numbers for `match`, once they have been asked for
    has_started: bool = False
    match: MatchHeading | None = None  # the first that people played out
    people: int = 0  # in that match
    answers: Sequence[Answer] = ()

    @property
    def has_bots(self) -> bool:
        return self.match is not None and self.people < len(self.match.players)


_TESTS, _ANSWERS = RowFormat(PlayTest, tests), RowFormat(Answer, answers)


_HAS_ROOM = exists().where(rooms.c.id == groups.c.room_id)
_HAS_ANSWERS = exists().where(answers.c.room_id == groups.c.room_id)
_HAS_STARTED = exists().where(matches.c.room_id == groups.c.room_id).correlate(groups)
# A group whose room went before anything came of it is as good as gone.
_STANDS = groups.c.match_id.is_not(None) | _HAS_ROOM | _HAS_ANSWERS


def path_of(test_id: str) -> Scope:
    return Scope(f"/p/{test_id}")


def no_such_test() -> NotFound:
    return NotFound("no_such_test", "There is no such play-test. It may be over, or its link cut short.")


def add(connection: Connection, test: PlayTest) -> str:
    """Returns its id; or, after a double tap, that of the same test which nobody has opened yet."""
    unopened = ~exists().where(groups.c.test_id == tests.c.id) & ~tests.c.closed
    for earlier in _TESTS.load(connection, tests.c.owner == test.owner, unopened):
        if earlier._replace(id=test.id, created_at=test.created_at) == test:
            return earlier.id
    enrol(connection, [test.owner])
    connection.execute(insert(tests), _TESTS.to_row(test))
    return test.id


def find(connection: Connection, test_id: str) -> PlayTest:
    for test in _TESTS.load(connection, tests.c.id == test_id):
        return test
    raise no_such_test()


def tests_of(connection: Connection, owners: Sequence[str], most: int) -> list[PlayTest]:
    """The newest first."""
    query = _TESTS.select.where(tests.c.owner.in_(owners)).order_by(tests.c.created_at.desc()).limit(most)
    return list(map(_TESTS.from_row, connection.execute(query).mappings()))


def set_closed(connection: Connection, test_id: str, closed: bool) -> None:
    connection.execute(update(tests).where(tests.c.id == test_id).values(closed=closed))


def reword(connection: Connection, test_id: str, question: str) -> None:
    connection.execute(update(tests).where(tests.c.id == test_id).values(question=question))


def remove(connection: Connection, test_id: str) -> None:
    """The answers go with it. The rooms are the players', and stay."""
    connection.execute(delete(tests).where(tests.c.id == test_id))


def player_forgotten(connection: Connection, player_ids: PlayerIds) -> None:
    connection.execute(delete(tests).where(tests.c.owner.in_(player_ids)))
    connection.execute(delete(answers).where(answers.c.player.in_(player_ids)))


def match_ended(connection: Connection, room: Room) -> None:
    """A group's match is the first that people played out in its room."""
    match = room.matches[-1]
    if room.kind == TEST and match.ending == "played":
        present = [member for seat, member in enumerate(match.members) if seat not in match.absent]
        people = sum(member.bot is None for member in room.members if member.id in present)
        unplayed = update(groups).where(groups.c.room_id == room.id, groups.c.match_id.is_(None))
        if people:
            connection.execute(unplayed.values(match_id=match.id, people=people, measured=None))


def rooms_without_a_test(connection: Connection) -> Sequence[str]:
    has_test = exists().where(groups.c.room_id == rooms.c.id)
    return connection.scalars(select(rooms.c.id).where(rooms.c.kind == TEST, ~has_test)).all()


def delete_unused(connection: Connection, before: float) -> None:
    """Groups go once retention has taken their rooms and their matches, and a test once its groups have."""
    connection.execute(
        delete(groups).where(groups.c.created_at < before, groups.c.match_id.is_(None), ~_HAS_ROOM)
    )
    has_rooms = exists().where(groups.c.test_id == tests.c.id)
    connection.execute(delete(tests).where(tests.c.created_at < before, ~has_rooms))


def seat_group(
    connection: Connection, test_id: str, player_ids: PlayerIds, by_side: Sequence[Change], most: int
) -> Change | str:
    """Save one of two new rooms. Whoever has a room of this test in play gets that one's id instead."""
    # The row is locked, so that two servers cannot both fill the same place.
    closed = connection.scalar(select(tests.c.closed).where(tests.c.id == test_id).with_for_update())
    if closed is None:
        raise no_such_test()
    own = select(groups.c.room_id).join(members, members.c.room_id == groups.c.room_id)
    own = own.where(groups.c.test_id == test_id, members.c.player.in_(player_ids), members.c.in_play)
    if room_id := connection.scalar(own.limit(1)):
        return str(room_id)
    # Anyone can open lobbies, so only a group that has begun to play takes up a place.
    begun = func.count().filter(groups.c.match_id.is_not(None) | _HAS_STARTED)
    made, last = connection.execute(
        select(begun, func.max(groups.c.number)).where(groups.c.test_id == test_id)
    ).one()
    if closed or made >= most:
        raise Refusal("test_closed", "This play-test takes no more groups.")
    now = clock.latest_date()
    side = _side_with_fewer(connection, test_id, now)
    saving.save(connection, [by_side[side]], notes_kept=len(by_side[side].notes))
    row = {"room_id": by_side[side].after.id, "number": (last or 0) + 1, "side": side, "created_at": now}
    connection.execute(insert(groups), {"test_id": test_id, "people": 0, **row})
    return by_side[side]


def _side_with_fewer(connection: Connection, test_id: str, now: float) -> int:
    is_new = _HAS_ROOM & (groups.c.created_at > now - LOBBY_COUNTS_FOR)
    sides = Counter(
        connection.scalars(select(groups.c.side).where(groups.c.test_id == test_id, _HAS_STARTED | is_new))
    )
    return secrets.randbelow(2) if sides[0] == sides[1] else int(sides[1] < sides[0])


def answer_of(connection: Connection, room_id: str, member: MemberId) -> Answer | None:
    found = _ANSWERS.load(connection, answers.c.room_id == room_id, answers.c.member == member)
    return found[0] if found else None


def save_answer(connection: Connection, room_id: str, member: Member, answer: Answer) -> None:
    """It takes the place of an earlier one."""
    locking = update(groups).where(groups.c.room_id == room_id).values(side=groups.c.side)
    if not connection.execute(locking).rowcount:
        raise no_such_test()
    connection.execute(delete(answers).where(answers.c.room_id == room_id, answers.c.member == member.id))
    row = {"room_id": room_id, "member": member.id, "player": member.player}
    connection.execute(insert(answers), row | _ANSWERS.to_row(answer))


def save_measured(connection: Connection, room_id: str, measured: Mapping[str, float]) -> None:
    connection.execute(update(groups).where(groups.c.room_id == room_id).values(measured=measured))


def groups_of(connection: Connection, test_id: str) -> list[Group]:
    in_test = select(groups.c.room_id).where(groups.c.test_id == test_id)
    said = defaultdict[str, list[Answer]](list)
    query = select(answers).where(answers.c.room_id.in_(in_test)).order_by(answers.c.rating, answers.c.line)
    for row in connection.execute(query).mappings():
        said[row.room_id].append(_ANSWERS.from_row(row))
    played = select(groups.c.match_id).where(groups.c.test_id == test_id)
    firsts = {match.id: match for match in MATCHES.load(connection, matches.c.id.in_(played))}
    query = select(groups, _HAS_STARTED.label("has_started")).where(groups.c.test_id == test_id, _STANDS)
    return [
        Group(
            room_id=row.room_id,
            number=row.number,
            side=row.side,
            measured=row.measured if row.match_id else None,
            has_started=row.has_started,
            match=firsts.get(row.match_id),
            people=row.people,
            answers=said[row.room_id],
        )
        for row in connection.execute(query.order_by(groups.c.number))
    ]
