"""Every field of every stored value is saved, and comes back as it was."""

import asyncio
from typing import NamedTuple

import pytest

from app.settings import Settings
from app.store import tables
from app.store.loading import load_room
from app.store.policy import Policy, Secret
from app.store.rows import RowFormat
from app.store.store import Store
from app.store.values import Change, Handover, MatchHeading, Member, Note, Room, RoomCursor, Signal
from engine.talk import Remark

pytestmark = pytest.mark.both_databases
SIGNAL = Signal(kind="thanks", seat=1, moment=7, about=2)
MEMBER = Member(
    id=3,
    name="Zoë",
    seat=1,
    host=True,
    bot="hard",
    stand_in=True,
    waiting=True,
    muted=True,
    removed=True,
    unseated_by=1,
    player="zoe",
    ticket=2,
    keep="7K",
    missed=2,
    moved_at=8,
)
POLICY = Policy(
    host="nobody",
    admits_people=False,
    seats_change=False,
    rules_change=False,
    table_size=4,
    may_forfeit=False,
    runs_unattended=True,
    expects_players=True,
    counts=False,
    starts_midway=True,
    bots_seed="seed",
    secret=Secret("keeper", "key"),
    aids=False,
    table_talk=False,
    script="basics",
    lapses=True,
    is_banished=True,
)
HEADING = MatchHeading(
    id="match",
    number=2,
    game="parachute",
    options={"rounds": 1, "wrap": False, "jam": "crash"},
    players=("Ann", "Zoë"),
    members=(3, 3),
    ending="forfeit",
    scores=(5, 6),
    winners=(1,),
    handovers=(Handover(seq=4, seat=1, name="Ben"),),
    covered=(0, 4),
    absent=(1,),
    kind="retry",
    policy=POLICY,
)
NOTE = Note(
    number=1,
    match=2,
    seq=9,
    kind="player",
    member=3,
    name="Zoë",
    text="Hello",
    topic="thanks",
    facts={"name": "7", "host": 7},
)
ROOM = Room(
    id="room",
    version=1,
    game="parachute",
    options={"rounds": 2},
    status="finished",
    match=2,
    listed=True,
    move_seconds=30,
    take_backs=True,
    chat_off=True,
    wants_players=True,
    cheers={"clap": 2},
    kind="tv",
    part_of="/t/evening",
    starts_with=4,
    move_days=3,
    waits_for=(3,),
    waiting_since=1900000000.123456,
    deadline=1900000001.5,
    due_at=1900000000.25,
    redactions=2,
    policy=POLICY,
    deals=[{"move": "deal", "deck": ["7H"]}],
    signals=(SIGNAL,),
    talk=(Remark(seat=1, say="want", place=2, rank="T", granted_by=0),),
    members=(MEMBER,),
    matches=(HEADING,),
)


@pytest.mark.parametrize(
    "value", [SIGNAL, MEMBER, POLICY, HEADING, NOTE, ROOM], ids=lambda each: type(each).__name__
)
def test_the_examples_leave_no_field_at_its_default(value):
    """So a field that is added fails here, until the test below covers it too."""
    assert [name for name, default in value._field_defaults.items() if getattr(value, name) == default] == []


def blank(value, **fields):
    return value._replace(**value._field_defaults | fields)


def saved_and_loaded(database, *changes):
    async def run():
        store = Store(Settings(database=database))
        for change in changes:
            await store.commit(change)
        loaded = await store.read(load_room, ROOM.id, RoomCursor())
        await store.close()
        return loaded

    return asyncio.run(run())


def test_a_new_room_comes_back_whole(database):
    loaded = saved_and_loaded(database, Change(None, ROOM, notes=[NOTE]))
    assert repr((loaded.room, loaded.notes)) == repr((ROOM, (NOTE,)))  # with its types: a list is no tuple


def test_a_room_in_which_everything_changes_comes_back_whole(database):
    before = blank(ROOM, options={}, members=(blank(MEMBER),), matches=(blank(HEADING),))
    after = ROOM._replace(version=2)
    assert saved_and_loaded(database, Change(None, before), Change(before, after)).room == after


def test_a_field_without_a_column_is_an_error():
    class LongerMember(NamedTuple):
        id: int
        colour: str = "red"

    with pytest.raises(KeyError, match="colour"):
        RowFormat(LongerMember, tables.members)
