"""A room as it was last saved, with its match replayed."""

from collections import deque
from collections.abc import Hashable, Iterator
from typing import Any

from app.players.callers import Caller
from app.rooms.roster import Roster
from app.store.values import Change, Note, PlayerId, Room, RoomCursor, RoomDelta, Termination, scope_of_room
from engine.bots import TALKING_LEVELS
from engine.catalog import find_game
from engine.entries import Seat
from engine.game import Result
from engine.invitations import worth_asking
from engine.take_backs import RevocableMatch
from engine.talk import has_talk, is_asked_to_wait


class RoomState:
    def __init__(self, room: Room, notes_kept: int) -> None:
        self.game = find_game(room.game)
        self.room = room
        self.roster = Roster(room.members)
        self.deals = [self.game.read_entry(deal) for deal in room.deals]
        self.match: RevocableMatch | None = None
        self.per_match: dict[Hashable, Any] = {}  # what has been worked out for this match's viewers
        self.notes: deque[Note] = deque(maxlen=notes_kept)

    def adopt(self, room: Room, match: RevocableMatch | None) -> None:
        if match is not self.match:
            self.per_match = {}
        self.room, self.roster, self.match = room, self.roster.of(room), match

    def catch_up(self, delta: RoomDelta) -> None:
        """Opening a room, restarting, and hearing from another server are all this one operation."""
        deque(self.catching_up(delta), maxlen=0)

    def catching_up(self, delta: RoomDelta) -> Iterator[None]:
        """The same, a step for each entry."""
        room, match = delta.room, None
        if room.status != "lobby":
            heading = room.matches[-1]
            match = self.match if heading.id == self.cursor.match_id else None
            match = match or RevocableMatch(
                self.game, self.game.options.read(heading.options), len(heading.players)
            )
            for entry in delta.entries:
                match.apply(match.read_entry(entry))
                match.events  # noqa: B018 - numbered now, and not all at once for the first viewer
                yield
        if room.redactions != self.room.redactions:
            self.notes.clear()  # all of them have been read again
        self.adopt(room, match)
        self.notes.extend(delta.notes)

    def take_notes(self, change: Change) -> None:
        if redacted := {note.number: note for note in change.redacted}:
            self.notes = deque((redacted.get(note.number, note) for note in self.notes), self.notes.maxlen)
        self.notes.extend(change.notes)

    def visitor(self, caller: Caller) -> PlayerId:
        """Who the caller is here: of all their ids, and their lenders', the one that the room knows best."""
        known = self.roster.members_among(caller.ids_at(scope_of_room(self.room.id), self.room.part_of))
        return (known[0].player if known else None) or caller.player

    @property
    def cursor(self) -> RoomCursor:
        match_id, seq = (self.room.matches[-1].id, self.match.seq) if self.match else (None, 0)
        return RoomCursor(self.room.version, match_id, seq, self.last_note, self.room.redactions)

    @property
    def last_note(self) -> int:
        return self.notes[-1].number if self.notes else 0

    @property
    def options(self) -> Any:
        return self.match.options if self.match else self.game.options.read(self.room.options)

    @property
    def playing(self) -> RevocableMatch | None:
        """The match, while moves can be made in it."""
        return self.match if self.room.status == "playing" else None

    @property
    def ending(self) -> Termination | None:
        return self.room.matches[-1].ending if self.match else None

    @property
    def result(self) -> Result | None:
        if self.match is None:
            return None
        heading = self.room.matches[-1]
        return Result(True, heading.scores, heading.winners) if heading.ending else self.match.result

    @property
    def sizes(self) -> range:
        return self.room.sizes(self.game.players)

    @property
    def runs_unattended(self) -> bool:
        room = self.room
        return room.policy.runs_unattended and room.status == "playing" and room.move_seconds is not None

    @property
    def has_people_over_days(self) -> bool:
        return self.room.move_days is not None and len(self.roster.bots_seats) < len(self.roster.seats)

    @property
    def has_set_deal(self) -> bool:
        return bool(self.room.deals) and self.room.match == 1

    def signalled(self, kind: str, moment: int) -> tuple[Seat, ...]:
        return tuple([each.seat for each in self.room.signals if each.kind == kind and each.moment == moment])

    @property
    def out_of_time(self) -> tuple[Seat, ...]:
        """The seats whose turn a bot finishes, because their timer has run out in it."""
        return self.signalled("out_of_time", self.match.turn) if self.match and self.room.signals else ()

    @property
    def bots_seats(self) -> frozenset[Seat]:
        """All that a bot plays just now."""
        late = self.out_of_time
        return self.roster.bots_seats.union(late) if late else self.roster.bots_seats

    @property
    def bots_talk(self) -> bool:
        """Bots with a seed play the same for everyone, whatever is said."""
        policy = self.room.policy
        return policy.table_talk and policy.bots_seed is None and has_talk(self.game)

    @property
    def holding_on(self) -> list[Seat]:
        """The bots that do not answer a request, because its maker has asked them to wait."""
        if not (is_asked_to_wait(self.room.talk) and self.bots_talk):
            return []
        bots = (seat for seat in self.unanswered if seat in self.bots_seats)
        return [seat for seat in bots if self.roster.seats[seat].bot in (None, *TALKING_LEVELS)]

    def is_awaiting_arrival(self, seat: Seat) -> bool:
        """Whether the table expects that seat's person, who has neither opened it nor moved."""
        if not (self.room.policy.expects_players and self.playing) or seat in self.signalled("came", 0):
            return False
        return not self.playing.last_moved_at[seat] or any(self.room.matches[-1].covered[seat : seat + 1])

    @property
    def unanswered(self) -> list[Seat]:
        """The seats that have neither taken up an open request nor declined it."""
        if not (match := self.playing) or not (invited := worth_asking(self.game, match.state)):
            return []
        declined = self.signalled("decline", match.turn)
        return [seat for seat in invited if seat not in declined]

    def is_spared(self, seat: Seat) -> bool:
        """Alone with bots, a page is not asked for help that it cannot give: no rival can learn from that."""
        match, people = self.playing, self.roster.people
        is_alone = len(people) == 1 and people[0].seat == seat and seat not in self.bots_seats
        return is_alone and match is not None and not self.game.legal_moves(match.state, seat)

    @property
    def may_take_back(self) -> Seat | None:
        return self.playing.may_take_back if self.playing and self.room.take_backs else None

    def is_in_this_match(self, note: Note) -> bool:
        """Whether it was written during a match that is still being played."""
        return self.room.status == "playing" and note.match == self.room.match and note.seq > 0

    def was_timed_out(self, seq: int) -> bool:
        """Whether the timer made the move that brought this match's log to that length."""
        for note in reversed(self.notes):
            if (note.match, note.seq) < (self.room.match, seq - 1):
                break
            if note.kind == "timeout" and note.seq == seq - 1:
                return True
        return False
