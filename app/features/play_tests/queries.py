"""Play-tests with people: making one, giving a group its room, and what comes back."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, exists, func, insert, select, update

from app import clock
from app.errors import NotFound
from app.store import saving
from app.features.play_tests.tables import answers, groups, tests
from app.store.rows import MATCHES, RowFormat
from app.store.tables import grants, matches, members, rooms
from app.store.values import Change, MatchHeading, MemberId
from engine.options import Value
from engine.refusals import Refusal

RATINGS = range(1, 6)
# A room that has not started after this many seconds no longer counts towards an even split.
LOBBY_COUNTS_FOR = 30 * 60


class PlayTest(NamedTuple):
    id: str
    owner: str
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


def no_such_test() -> NotFound:
    return NotFound("no_such_test", "There is no such play-test. It may be over, or its link cut short.")


def add(connection: Connection, test: PlayTest) -> str:
    """Returns its id; or, after a double tap, that of the same test which nobody has opened yet."""
    unopened = ~exists().where(groups.c.test_id == tests.c.id) & ~tests.c.closed
    for earlier in _TESTS.load(connection, tests.c.owner == test.owner, unopened):
        if earlier._replace(id=test.id, created_at=test.created_at) == test:
            return earlier.id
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


def remove(connection: Connection, test_id: str) -> None:
    """The answers go with it. The rooms are the players', and stay."""
    connection.execute(delete(tests).where(tests.c.id == test_id))


def pass_on(connection: Connection, gone: str, heir: str) -> None:
    connection.execute(update(tests).where(tests.c.owner == gone).values(owner=heir))


def forget(connection: Connection, tokens: Sequence[str]) -> None:
    """Their tests and their answers. It must come before their grants are ended."""
    connection.execute(delete(tests).where(tests.c.owner.in_(tokens)))
    own = (grants.c.room_id == answers.c.room_id) & (grants.c.member == answers.c.member)
    connection.execute(delete(answers).where(exists().where(own, grants.c.secret_hash.in_(tokens))))


def delete_unused(connection: Connection, before: float) -> None:
    has_rooms = exists().where(groups.c.test_id == tests.c.id)
    connection.execute(delete(tests).where(tests.c.created_at < before, ~has_rooms))


def seat_group(
    connection: Connection, test_id: str, tokens: Sequence[str], by_side: Sequence[Change], most: int
) -> Change | str:
    """Save one of two new rooms. Whoever has a room of this test in play gets that one's id instead."""
    # The write locks the row, so that two servers cannot both fill the same place.
    locking = update(tests).where(tests.c.id == test_id).values(closed=tests.c.closed)
    if (closed := connection.scalar(locking.returning(tests.c.closed))) is None:
        raise no_such_test()
    own = select(groups.c.room_id).join(grants, grants.c.room_id == groups.c.room_id)
    own = own.where(groups.c.test_id == test_id, grants.c.secret_hash.in_(tokens), grants.c.in_play)
    if room_id := connection.scalar(own.limit(1)):
        return str(room_id)
    made, last = connection.execute(
        select(func.count(), func.max(groups.c.number)).where(groups.c.test_id == test_id)
    ).one()
    if closed or made >= most:
        raise Refusal("test_closed", "This play-test takes no more groups.")
    now = clock.latest_date()
    side = _side_with_fewer(connection, test_id, now)
    saving.save(connection, [by_side[side]], notes_kept=len(by_side[side].notes))
    row = {"room_id": by_side[side].after.id, "number": (last or 0) + 1, "side": side, "created_at": now}
    connection.execute(insert(groups), {"test_id": test_id, **row})
    return by_side[side]


def _side_with_fewer(connection: Connection, test_id: str, now: float) -> int:
    has_started = (rooms.c.status != "lobby") | (rooms.c.match > 1)
    counted = select(groups.c.side).join(rooms).where(groups.c.test_id == test_id)
    sides = Counter(
        connection.scalars(counted.where(has_started | (groups.c.created_at > now - LOBBY_COUNTS_FOR)))
    )
    return secrets.randbelow(2) if sides[0] == sides[1] else int(sides[1] < sides[0])


def answer_of(connection: Connection, room_id: str, member: MemberId) -> Answer | None:
    found = _ANSWERS.load(connection, answers.c.room_id == room_id, answers.c.member == member)
    return found[0] if found else None


def save_answer(connection: Connection, room_id: str, member: MemberId, answer: Answer) -> None:
    """It takes the place of an earlier one."""
    locking = update(groups).where(groups.c.room_id == room_id).values(side=groups.c.side)
    if not connection.execute(locking).rowcount:
        raise no_such_test()
    connection.execute(delete(answers).where(answers.c.room_id == room_id, answers.c.member == member))
    connection.execute(insert(answers), {"room_id": room_id, "member": member, **_ANSWERS.to_row(answer)})


def save_measured(connection: Connection, room_id: str, measured: Mapping[str, float]) -> None:
    connection.execute(update(groups).where(groups.c.room_id == room_id).values(measured=measured))


def groups_of(connection: Connection, test_id: str) -> list[Group]:
    in_test = select(groups.c.room_id).where(groups.c.test_id == test_id)
    said = defaultdict[str, list[Answer]](list)
    query = select(answers).where(answers.c.room_id.in_(in_test)).order_by(answers.c.rating, answers.c.line)
    for row in connection.execute(query).mappings():
        said[row.room_id].append(_ANSWERS.from_row(row))
    started = set(
        connection.scalars(select(matches.c.room_id).distinct().where(matches.c.room_id.in_(in_test)))
    )
    firsts = _first_matches(connection, test_id)
    columns = (groups.c.room_id, groups.c.number, groups.c.side, groups.c.measured)
    rows = connection.execute(select(*columns).where(groups.c.test_id == test_id).order_by(groups.c.number))
    found = []
    for room_id, number, side, measured in rows:
        match, people = firsts.get(room_id, (None, 0))
        found.append(Group(room_id, number, side, measured, room_id in started, match, people, said[room_id]))
    return found


def _first_matches(connection: Connection, test_id: str) -> dict[str, tuple[MatchHeading, int]]:
    """Each room's first match that was played out, with its number of people, if it had any."""
    in_test = select(groups.c.room_id).where(groups.c.test_id == test_id)
    earlier = matches.alias()
    first = select(func.min(earlier.c.number)).where(
        earlier.c.room_id == matches.c.room_id, earlier.c.ending == "played"
    )
    query = MATCHES.select.add_columns(matches.c.room_id)
    query = query.where(matches.c.room_id.in_(in_test), matches.c.number == first.scalar_subquery())
    humans = select(members.c.room_id, members.c.id).where(
        members.c.room_id.in_(in_test), members.c.bot.is_(None)
    )
    people = {(room_id, member) for room_id, member in connection.execute(humans)}
    firsts = {row.room_id: MATCHES.from_row(row) for row in connection.execute(query).mappings()}
    counts = {
        room_id: sum((room_id, each) in people for each in match.members) for room_id, match in firsts.items()
    }
    return {room_id: (match, counts[room_id]) for room_id, match in firsts.items() if counts[room_id]}
