"""Who is who in a room."""

from collections.abc import Iterable
from functools import cached_property
from typing import TypeAlias

from app.rooms.names import isolated
from app.store.values import Called, Member, MemberId, PlayerId, Room
from engine.entries import Seat

# Who someone is in one room; None for someone without a token.
Visitor: TypeAlias = PlayerId | None

MAKER: MemberId = 1  # in a room that nobody made, no member has this id


def called(member: Member) -> Called:
    return member.name or member.id


class Roster:
    """A room's members, arranged for looking up. It never changes."""

    def __init__(self, members: tuple[Member, ...]) -> None:
        self.members = members
        self.by_id = {member.id: member for member in members}
        seats = {member.seat: member for member in members if member.seat is not None}
        self.seats: dict[Seat, Member] = dict(sorted(seats.items()))
        self.by_player: dict[Visitor, Member] = {member.player: member for member in members if member.player}

    def of(self, room: Room) -> "Roster":
        """The roster of another version of the room: this one, if nobody came or went."""
        return self if room.members is self.members else Roster(room.members)

    def members_among(self, player_ids: Iterable[PlayerId]) -> list[Member]:
        """The one that matters most first: a seat, then the host's role, then a ban."""
        found = [self.by_player[each] for each in player_ids if each in self.by_player]
        return sorted(found, key=lambda each: (each.seat is None, not each.host, not each.removed))

    def seat_of(self, visitor: Visitor) -> Seat | None:
        member = self.by_player.get(visitor)
        return member.seat if member else None

    def has_place(self, visitor: Visitor) -> bool:
        """Whether the visitor is a player or the host."""
        member = self.by_player.get(visitor)
        return member is not None and member.has_place

    @cached_property
    def people(self) -> list[Member]:
        """The seated members who are not bots."""
        return [member for member in self.seats.values() if member.bot is None]

    @cached_property
    def bots_seats(self) -> frozenset[Seat]:
        """Also those in which a bot stands in."""
        return frozenset(seat for seat, member in self.seats.items() if member.bot or member.stand_in)

    @cached_property
    def spectators(self) -> list[Member]:
        return [each for each in self.members if each.seat is None and each.player and not each.removed]

    @cached_property
    def waiting(self) -> list[Member]:
        """In the order of their asking."""
        return sorted((member for member in self.members if member.waiting), key=lambda member: member.ticket)

    @cached_property
    def host(self) -> Member | None:
        return next((member for member in self.members if member.host), None)

    @cached_property
    def seated_players(self) -> frozenset[Visitor]:
        return frozenset(member.player for member in self.seats.values() if member.player)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(isolated(member.name) for member in self.seats.values())

    @property
    def line_up(self) -> tuple[tuple[str, ...], tuple[MemberId, ...]]:
        """The players' names as they typed them, and their ids, for a match's heading."""
        seated = self.seats.values()
        return tuple(member.name for member in seated), tuple(member.id for member in seated)
