"""What is stored about a room, as immutable values."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from engine.entries import Json, Seat
from engine.options import Value
from engine.sight import Level

Status: TypeAlias = Literal["lobby", "playing", "finished"]
# Why a match is over. The API and the tables call it `ending`.
Termination: TypeAlias = Literal["played", "forfeit", "abandoned"]
MemberId: TypeAlias = int
# A `timeout` says that the next move was made by the timer, for the note's member.
# A `report` is for the host: a copy of the member's line, whose number is its fact `line`.
NoteKind: TypeAlias = Literal["player", "spectator", "news", "timeout", "report"]
# What a room or a match is for, if it is no ordinary one. A `retry` starts in the middle of another match.
Purpose: TypeAlias = Literal["tv", "daily", "retry", "tournament", "test"]
# What a note tells. Each reader's page puts it in words.
Topic: TypeAlias = Literal[
    "abandoned",
    "asked_to_play",
    "back",
    "chat_off",
    "chat_on",
    "ended_by_organiser",
    "forfeited",
    "handed_over",
    "play_test",
    "removed",
    "restored",
    "retry",
    "seat_freed",
    "set_deal",
    "stand_in",
    "take_backs_off",
    "take_backs_on",
    "thanks",
]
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


class Grant(NamedTuple):
    """Whoever knows the secret with this hash is that member."""

    secret_hash: str
    member: MemberId
    expires_at: float | None = None  # only the one-use code of a link for another device expires


class Signal(NamedTuple):
    """A courtesy that the table shows for a while. It is no move."""

    kind: Literal["decline", "thanks", "ready", "rematch"]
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
    purpose: Purpose | None = None
    occasion: str | None = None


class Note(NamedTuple):
    """A line of chat, or news from the room itself."""

    number: int
    match: int
    seq: int
    kind: NoteKind
    member: MemberId | None
    name: str
    text: str  # as it was typed; or, in news that has no topic, an English sentence from an earlier release
    topic: Topic | None = None
    facts: Mapping[str, Called] = {}  # the topic's people by their places in it, and any count as `num`


class Room(NamedTuple):
    id: str
    version: int
    game: str
    options: Mapping[str, Value]
    status: Status = "lobby"
    match: int = 1  # the one being played, just finished, or about to start
    listed: bool = False
    move_seconds: int | None = None
    keeps_host: bool = False
    deals: Sequence[Json] = ()
    signals: tuple[Signal, ...] = ()
    members: tuple[Member, ...] = ()
    grants: tuple[Grant, ...] = ()
    matches: tuple[MatchHeading, ...] = ()
    take_backs: bool = False
    chat_off: bool = False
    wants_players: bool = False
    cheers: Mapping[str, int] = {}  # how many of each kind this match has had
    purpose: Purpose | None = None
    occasion: str | None = None  # a daily deal's day, or the id of a tournament or a play-test
    table_size: int | None = None  # set while a known deal needs just these seats and options

    def sizes(self, allowed: range) -> range:
        """How many may play, of those that the game allows."""
        return range(self.table_size, self.table_size + 1) if self.table_size else allowed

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


class RoomCursor(NamedTuple):
    """How much of a room a reader already has."""

    version: int = 0
    match_id: str | None = None
    seq: int = 0
    note: int = 0


class RoomDelta(NamedTuple):
    """A room, with the entries and notes that its reader lacked."""

    room: Room
    entries: Sequence[Json]
    notes: Sequence[Note]
