"""Who is who in a room."""

from functools import cached_property

from app.rooms.keys import Visitor
from app.rooms.names import isolated
from app.store.values import Called, Grant, Member, MemberId, Room
from engine.entries import Seat

MAKER: MemberId = 1


def called(member: Member) -> Called:
    return member.name or member.id


def is_played_by_bot(member: Member) -> bool:
    return member.bot is not None or member.stand_in


class Roster:
    """A room's members and grants, arranged for looking up. It never changes."""

    def __init__(self, members: tuple[Member, ...], grants: tuple[Grant, ...]) -> None:
        self.members = members
        self.grants = grants
        self.by_id = {member.id: member for member in members}
        seats = {member.seat: member for member in members if member.seat is not None}
        self.seats: dict[Seat, Member] = dict(sorted(seats.items()))
        self.by_player: dict[Visitor, Member] = {
            grant.secret_hash: self.by_id[grant.member] for grant in grants if grant.expires_at is None
        }

    def of(self, room: Room) -> "Roster":
        """The roster of another version of the room: this one, if nobody came or went."""
        unchanged = room.members is self.members and room.grants is self.grants
        return self if unchanged else Roster(room.members, room.grants)

    def seat_of(self, visitor: Visitor) -> Seat | None:
        member = self.by_player.get(visitor)
        return member.seat if member else None

    def has_place(self, visitor: Visitor) -> bool:
        """Whether the visitor is a player or the host."""
        member = self.by_player.get(visitor)
        return member is not None and (member.seat is not None or member.host)

    @cached_property
    def people(self) -> list[Member]:
        """The seated members who are not bots."""
        return [member for member in self.seats.values() if member.bot is None]

    @cached_property
    def bots_seats(self) -> frozenset[Seat]:
        """Also those in which a bot stands in."""
        return frozenset(seat for seat, member in self.seats.items() if is_played_by_bot(member))

    @cached_property
    def spectators(self) -> list[Member]:
        return [each for each in self.members if each.seat is None and not (each.bot or each.removed)]

    @cached_property
    def waiting(self) -> list[Member]:
        return [member for member in self.members if member.waiting]

    @cached_property
    def tokens(self) -> dict[MemberId, list[Visitor]]:
        tokens: dict[MemberId, list[Visitor]] = {member.id: [] for member in self.members}
        for token, member in self.by_player.items():
            tokens[member.id].append(token)
        return tokens

    @cached_property
    def seated_players(self) -> frozenset[Visitor]:
        return frozenset(token for token, member in self.by_player.items() if member.seat is not None)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(isolated(member.name) for member in self.seats.values())

    @property
    def line_up(self) -> tuple[tuple[str, ...], tuple[MemberId, ...]]:
        """The players' names as they typed them, and their ids, for a match's heading."""
        seated = self.seats.values()
        return tuple(member.name for member in seated), tuple(member.id for member in seated)
