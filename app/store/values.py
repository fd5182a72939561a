"""What is stored about a room, as immutable values."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, NewType, TypeAlias

from app.store.policy import ORDINARY, Policy
from engine.entries import Json, Seat
from engine.options import Value
from engine.sight import Level
from engine.talk import Talk

Status: TypeAlias = Literal["lobby", "playing", "finished"]
# Why a match is over. The API and the tables call it `ending`.
Termination: TypeAlias = Literal["played", "forfeit", "abandoned"]
MemberId: TypeAlias = int
# Someone, on however many devices. It is no secret, and opens nothing.
PlayerId = NewType("PlayerId", str)
# A part of the site that can be lent to another device, named by its path, like `/r/abcdefghj`.
Scope = NewType("Scope", str)
# A `timeout` says that the next move was made by the timer, for the note's member.
# A `report` is for the host: a copy of the member's line, whose number is its fact `line`.
NoteKind: TypeAlias = Literal["player", "spectator", "news", "timeout", "report"]
# What a note tells, such as `forfeited`. Each reader's page puts it in words.
Topic: TypeAlias = str
# A person's name, or the id of one who has given none.
Called: TypeAlias = str | MemberId


class Member(NamedTuple):
    """Someone the room knows: its host, a player, a bot, or a spectator who has spoken."""

    id: MemberId
    name: str = ""
    seat: Seat | None = None
    host: bool = False
    bot: Level | None = None
    stand_in: bool = False  # a bot plays this person's seat until they are back
    waiting: bool = False  # has asked to be dealt into the next match
    muted: bool = False
    removed: bool = False
    unseated_by: MemberId | None = None  # the host who took this person's seat, until they sit again
    player: PlayerId | None = None  # None for a bot, and for someone who has gone for good
    ticket: int = 0  # of those who are waiting, the lowest asked first
    # These three are for a match over days.
    keep: str = ""  # the ranks that are not given as help in their absence; nobody else may know them
    missed: int = 0  # deadlines in a row
    moved_at: int = 0  # the length of the log after their latest move by hand

    @property
    def has_place(self) -> bool:
        return self.seat is not None or self.host


def scope_of_room(room_id: str) -> Scope:
    return Scope(f"/r/{room_id}")


class Signal(NamedTuple):
    """A fact that holds at the table for a while. It is no move."""

    kind: Literal["decline", "thanks", "ready", "rematch", "out_of_time", "came"]
    seat: Seat
    moment: int  # the turn, or for `ready` the end of the round, that it belongs to
    about: Seat | None = None


class Handover(NamedTuple):
    """Who held a seat until the match's log had this length."""

    seq: int
    seat: Seat
    name: str


class MatchHeading(NamedTuple):
    id: str  # unguessable, and apart from the room's, so that a replay's link does not open the room
    number: int
    game: str
    options: Mapping[str, Value]
    players: tuple[str, ...]
    members: tuple[MemberId, ...]
    ending: Termination | None = None
    scores: tuple[int, ...] = ()
    winners: tuple[Seat, ...] = ()
    handovers: tuple[Handover, ...] = ()
    # By seat, the moves that a bot made for its person. It is empty until there is one.
    covered: tuple[int, ...] = ()
    absent: tuple[Seat, ...] = ()  # at the end, those whose people gain nothing by it
    # These are its room's as the match began, and outlive the room.
    kind: str | None = None
    policy: Policy = ORDINARY

    def with_name_replaced(self, old: str, new: str) -> "MatchHeading":
        return self._replace(
            players=tuple(new if each == old else each for each in self.players),
            handovers=tuple(each._replace(name=new) if each.name == old else each for each in self.handovers),
        )


class Note(NamedTuple):
    """A line of chat, or news from the room itself."""

    number: int
    match: int
    seq: int
    kind: NoteKind
    member: MemberId | None
    name: str
    text: str  # as it was typed
    topic: Topic | None = None
    facts: Mapping[str, Called] = {}  # the topic's people by their places in it, and any `num` or `card`


class Room(NamedTuple):
    id: str
    version: int
    game: str
    options: Mapping[str, Value]
    status: Status = "lobby"
    match: int = 1  # the one being played, just finished, or about to start
    listed: bool = False
    move_seconds: int | None = None
    deals: Sequence[Json] = ()
    signals: tuple[Signal, ...] = ()
    talk: Talk = ()
    members: tuple[Member, ...] = ()
    matches: tuple[MatchHeading, ...] = ()
    take_backs: bool = False
    chat_off: bool = False
    wants_players: bool = False
    cheers: Mapping[str, int] = {}  # how many of each kind this match has had
    policy: Policy = ORDINARY
    kind: str | None = None  # by which a feature knows its rooms; nothing that is allowed follows from it
    part_of: Scope | None = None  # whoever has been lent that has their lender's place here too
    starts_with: int | None = None  # the next match begins by itself once so many sit
    move_days: int | None = None  # with it, the room is over days, and has the four below while in play
    waits_for: tuple[MemberId, ...] = ()  # the people who must move
    waiting_since: float | None = None  # by the system's clock, as are the next two
    deadline: float | None = None
    due_at: float | None = None  # when there is something to do, even if nobody comes
    redactions: int = 0  # how often a name or a line has been taken out of its past

    @property
    def is_public(self) -> bool:
        return self.listed or self.wants_players

    def sizes(self, allowed: range) -> range:
        """How many may play, of those that the game allows."""
        size = self.policy.table_size
        return range(size, size + 1) if size else allowed

    def without_version(self) -> tuple[object, ...]:
        """Equal for two versions that differ only in their moves and notes."""
        return self[2:]  # all but the id and the version; every viewer of every move asks


class Change(NamedTuple):
    """One step of a room, from one version to the next. It is saved whole or not at all."""

    before: Room | None  # None makes the room
    after: Room
    first_seq: int = 0
    entries: Sequence[Json] = ()  # for the room's latest match
    notes: Sequence[Note] = ()
    deletes_room: bool = False
    redacted: Sequence[Note] = ()  # in place of the earlier ones with their numbers


class RoomCursor(NamedTuple):
    """How much of a room a reader already has."""

    version: int = 0
    match_id: str | None = None
    seq: int = 0
    note: int = 0
    redactions: int = 0


class RoomDelta(NamedTuple):
    """A room, with the entries and notes that its reader lacked."""

    room: Room
    entries: Sequence[Json]
    notes: Sequence[Note]
