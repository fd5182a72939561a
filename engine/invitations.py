"""Whom a table need trouble with an invitation."""

from typing import Any, Protocol, runtime_checkable

from engine.entries import Seat
from engine.game import AnyGame


@runtime_checkable
class HasEmptyHands(Protocol):
    def is_empty_handed(self, state: Any, seat: Seat) -> bool:
        """Whether all can see that the seat has nothing to play."""


def worth_asking(game: AnyGame, state: Any) -> tuple[Seat, ...]:
    """The invited seats, less those that plainly have no move. Leaving those out tells nobody anything."""
    invited = game.invited(state)
    if invited and isinstance(game, HasEmptyHands):
        return tuple([seat for seat in invited if not game.is_empty_handed(state, seat)])
    return invited
