"""What players say to each other with a tap. It is no move, and is in no record."""

from typing import Any, NamedTuple, Protocol, TypeAlias, runtime_checkable

from engine.entries import Json, Move, Seat

COURTESIES = ("thanks", "well_played", "good_luck", "oops")  # every game has these, and they pass


class Remark(NamedTuple):
    seat: Seat
    say: str
    place: int | None = None
    rank: str | None = None
    granted_by: Seat | None = None  # of a wish, until they are thanked

    def to_json(self) -> Json:
        said = {"seat": self.seat, "say": self.say, "place": self.place, "rank": self.rank}
        return {name: value for name, value in said.items() if value is not None}


Talk: TypeAlias = tuple[Remark, ...]  # what stands, oldest first


@runtime_checkable
class HasTalk(Protocol):
    """A game with remarks of its own, which stand for a while."""

    def hear(self, talk: Talk, remark: Remark, state: Any) -> Talk:
        """What stands once it is said. Raises `Refusal`."""

    def subject(self, remark: Remark, state: Any) -> str | None:
        """The card or rank that it is about."""

    def talk_after(self, talk: Talk, move: Move, before: Any, after: Any) -> Talk: ...


def has_talk(game: object) -> bool:
    return hasattr(game, "hear")  # `isinstance` with a protocol takes longer than a move


def is_asked_to_wait(talk: Talk) -> bool:
    return any(remark.say == "wait" for remark in talk)
