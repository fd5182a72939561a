"""A change to a room while it is being judged. Nothing in a draft counts until it has been saved."""

import math
from collections.abc import Sequence
from typing import Any

from app.errors import NotAllowed, NotFound, no_token
from app.rooms.audience import Audience
from app.rooms.presence import Presence
from app.rooms.roster import MAKER, Roster, Visitor, called
from app.rooms.state import RoomState
from app.site_settings import SiteSettings
from app.store.values import Called, Change, Member, MemberId, Note, NoteKind, PlayerId, Signal, Topic
from engine.entries import Entry, Seat
from engine.match import Step
from engine.refusals import Refusal
from engine.take_backs import RevocableMatch


class Draft:
    def __init__(
        self, room_state: RoomState, presence: Presence, audience: Audience, settings: SiteSettings
    ) -> None:
        self.saved = room_state  # as it was before this change
        self._roster = room_state.roster
        self._audience = audience
        self.presence = presence
        self.settings = settings
        self.game = room_state.game
        self.room = room_state.room
        self.match: RevocableMatch | None = room_state.match  # not to be advanced: add to `steps`
        self.steps: list[Step] = []
        self.notes: list[Note] = []
        self.redacted: list[Note] = []
        self.deletes_room = False
        self.may_publish = True  # whoever asks for this change may put things before strangers

    @property
    def roster(self) -> Roster:
        self._roster = self._roster.of(self.room)
        return self._roster

    @property
    def set_deals(self) -> Sequence[Entry]:
        return self.saved.deals if self.room.match == 1 else ()

    def change(self) -> Change | None:
        """What must be saved, if anything."""
        before = self.saved.room
        if not (self.steps or self.notes or self.deletes_room) and self.room == before:
            return None
        after = self.room._replace(version=before.version + 1)
        entries = [step.entry.to_json() for step in self.steps]
        first_seq = self.match.seq if self.match else 0
        return Change(before, after, first_seq, entries, self.notes, self.deletes_room, self.redacted)

    # Who is asking

    def require_player(self, visitor: Visitor) -> tuple[Member, Seat]:
        member = self.roster.by_player.get(_identified(visitor))
        if member is None or member.seat is None:
            raise NotAllowed("not_seated", "You have no seat at this table, so you can only watch.")
        return member, member.seat

    def is_host(self, visitor: Visitor) -> bool:
        return self.presence.is_host(self.roster.by_player.get(visitor))

    def require_host(self, visitor: Visitor) -> Member:
        if not self.is_host(_identified(visitor)):
            raise NotAllowed("not_host", "Only the host can do that.")
        return self.roster.by_player[visitor]

    def admit(self, visitor: Visitor) -> Member:
        """The visitor's member, made now if the room did not know them."""
        player = _identified(visitor)
        if not self.room.policy.admits_people:
            raise NotAllowed("bots_only", "This table is for bots. Make a room of your own to play or chat.")
        member = self.roster.by_player.get(player) or self.add_member(player=player)
        if member.removed:
            raise NotAllowed("removed", "The host has removed you from this room.")
        return member

    @property
    def is_barred_here(self) -> bool:
        """Whether strangers would read what is typed, and whoever asks may not address them."""
        return self.room.is_public and not self.may_publish

    def last_present(self, member: Member) -> float:
        """Infinity while they are connected."""
        return self._audience.last_present(member.player)

    # What is being asked about

    def require_lobby(self) -> None:
        if self.room.status != "lobby":
            raise Refusal("not_in_lobby", "The match has begun, so it is too late for that.")

    def require_changing_seats(self) -> None:
        if not self.room.policy.seats_change:
            raise NotAllowed("arranged_table", "This table is for one match, with the players that it has.")

    def require_playing(self) -> RevocableMatch:
        if self.match is None or self.room.status != "playing":
            raise Refusal("not_playing", "No match is being played just now.")
        return self.match

    def member(self, member_id: MemberId) -> Member:
        if member_id not in self.roster.by_id:
            raise NotFound("no_such_member", "That person is not in this room.")
        return self.roster.by_id[member_id]

    def holder(self, seat: Seat) -> Member:
        if seat not in self.roster.seats:
            raise NotFound("no_such_seat", "Nobody is sitting in that seat.")
        return self.roster.seats[seat]

    # Changing things

    def update(self, **fields: Any) -> None:
        self.room = self.room._replace(**fields)

    def add_member(self, **fields: Any) -> Member:
        # Past matches and the chat still name the ids of those who have left.
        played = {each for match in self.room.matches for each in match.members}
        used = [MAKER, *self.roster.by_id, *played, *(note.member or 0 for note in self.saved.notes)]
        if len(self.room.members) >= self.settings.max_room_members:
            self._make_way(played)
        member = Member(max(used) + 1, **fields)
        self.update(members=(*self.room.members, member))
        return member

    def _make_way(self, played: set[MemberId]) -> None:
        """Make a place by dropping a spectator who has left: one with no wins or ban to keep, if possible."""
        spectators = (member for member in self.room.members if not member.has_place)
        candidates = [
            (member.muted or member.removed, member.id in played, left_at, member.id)
            for member in spectators
            if (left_at := self.last_present(member)) < math.inf
        ]
        if not candidates:
            most = self.settings.max_room_members
            raise Refusal(
                "too_many_members", "This room has reached its limit of %(most)s people.", most=most
            )
        *_, gone = min(candidates)
        self.drop_member(gone)

    def drop_member(self, member_id: MemberId) -> None:
        self.update(members=tuple(member for member in self.room.members if member.id != member_id))

    def amend(self, member: Member, **fields: Any) -> Member:
        amended = self.member(member.id)._replace(**fields)
        self.update(members=tuple(amended if each.id == member.id else each for each in self.room.members))
        return amended

    def amend_match(self, **fields: Any) -> None:
        *earlier, latest = self.room.matches
        self.update(matches=(*earlier, latest._replace(**fields)))

    def signal(self, signal: Signal) -> bool:
        """Show a signal in place of outdated ones of its kind. Returns whether it is new."""
        signals = self.room.signals
        if signal in signals:
            return False
        current = (each for each in signals if each.kind != signal.kind or each.moment == signal.moment)
        self.update(signals=(*current, signal))
        return True

    def say(self, member: Member, text: str) -> None:
        self._note("spectator" if member.seat is None else "player", member, text=text)

    def thank(self, member: Member, helper: Member) -> None:
        self._note("player", member, topic="thanks", facts={"name": called(helper)})

    def remark(self, member: Member, say: str, card: str | None = None) -> None:
        self._note("player", member, topic=f"says_{say}", facts={"card": card} if card else None)

    def announce_timeout(self, member: Member, goes_on: bool) -> None:
        self._note("timeout", member, topic="went_on" if goes_on else None)

    def report(self, line: Note) -> None:
        self._note("report", Member(line.member or 0, line.name), text=line.text, facts={"line": line.number})

    def announce(self, topic: Topic, **facts: Member | int) -> None:
        stored = {place: called(each) if isinstance(each, Member) else each for place, each in facts.items()}
        self._note("news", None, topic=topic, facts=stored)

    def _note(
        self,
        kind: NoteKind,
        by: Member | None,
        *,
        text: str = "",
        topic: Topic | None = None,
        facts: dict[str, Called] | None = None,
    ) -> None:
        self.notes.append(
            Note(
                number=self.saved.last_note + len(self.notes) + 1,
                match=self.room.match,
                seq=self.match.seq if self.match else 0,
                kind=kind,
                member=by.id if by else None,
                name=by.name if by else "",
                text=text,
                topic=topic,
                facts=facts or {},
            )
        )


def _identified(visitor: Visitor) -> PlayerId:
    if visitor is None:
        raise no_token()
    return visitor
