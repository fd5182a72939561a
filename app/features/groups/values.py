"""A group, and someone's place in it."""

import hmac
import secrets
from collections.abc import Mapping
from typing import Literal, NamedTuple

from app.errors import NotAllowed, NotFound
from app.players.tokens import digest
from app.store.values import PlayerId, Scope
from engine.options import Value

GROUP = "group"  # its kind of room


def new_key() -> str:
    return secrets.token_hex(12)


class Group(NamedTuple):
    id: str
    title: str
    key: str
    owner: int = 0
    season: int = 1
    next_member: int = 0
    rules: Mapping[str, Mapping[str, Value]] = {}  # its house rules, by game
    tournament: str | None = None  # the latest
    from_match: str | None = None  # whose players were invited

    @property
    def path(self) -> Scope:
        return Scope(f"/g/{self.id}")

    @property
    def path_to_join(self) -> str:
        return f"{self.path}?key={self.key}"

    def require_season(self, season: int) -> None:
        if not 1 <= season <= self.season:
            raise NotFound("no_such_season", "The group has had no such season.")

    def is_key(self, given: str) -> bool:
        return hmac.compare_digest(digest(given), digest(self.key))


class GroupMember(NamedTuple):
    """The row of someone who has left stays if they have played, for the seasons that they were in."""

    group_id: str
    number: int
    name: str
    player: PlayerId | None  # None once they are forgotten
    status: Literal["in", "invited", "left"]
    joined_at: float
    seen_at: float
    wants_telling: bool = False  # of each new table
    moved_at: float | None = None  # when the owner last gave this place to another browser


class Claim(NamedTuple):
    """A new browser's "That's me"."""

    group_id: str
    player: PlayerId
    member: int
    code: str  # of its invitation to be linked, which opens nothing until the server confirms it
    made_at: float


class Place(NamedTuple):
    """A group as one caller finds it."""

    group: Group
    size: int
    own: GroupMember | None

    @property
    def member(self) -> GroupMember | None:
        return self.own if self.own and self.own.status == "in" else None

    @property
    def is_invited(self) -> bool:
        return self.own is not None and self.own.status == "invited"

    @property
    def is_owner(self) -> bool:
        return self.member is not None and self.member.number == self.group.owner

    def require_member(self) -> GroupMember:
        if self.member is None:
            raise NotAllowed("not_member", "Only the group’s members can see or do that.")
        return self.member

    def require_owner(self) -> None:
        if self.require_member().number != self.group.owner:
            raise NotAllowed("not_owner", "Only the group’s owner can do that.")

    def require_key(self, given: str) -> None:
        if not (self.member or self.is_invited or self.group.is_key(given)):
            raise NotAllowed(
                "bad_key", "That link does not let anyone join. Ask a member for the present one."
            )
