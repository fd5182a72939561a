"""Whom a table need trouble with an invitation, and how one is answered for someone who is not there."""

from functools import cache
from typing import Any, Protocol, cast, runtime_checkable

from engine.entries import Move, Seat
from engine.game import AnyGame
from engine.talk import Talk


@runtime_checkable
class HasEmptyHands(Protocol):
    def is_empty_handed(self, state: Any, seat: Seat) -> bool:
        """Whether all can see that the seat has nothing to play."""


@runtime_checkable
class HasStandingAnswers(Protocol):
    def standing_answer(self, state: Any, seat: Seat, keep: str, talk: Talk) -> Move | None:
        """What an invited seat plays that keeps those ranks, or None if it passes."""


@cache  # a test against a protocol takes longer than a move
def _has_empty_hands(kind: type) -> bool:
    return issubclass(kind, HasEmptyHands)


def worth_asking(game: AnyGame, state: Any) -> tuple[Seat, ...]:
    """The invited seats, less those that plainly have no move. Leaving those out tells nobody anything."""
    invited = game.invited(state)
    if invited and _has_empty_hands(type(game)):
        return tuple([seat for seat in invited if not cast(HasEmptyHands, game).is_empty_handed(state, seat)])
    return invited
