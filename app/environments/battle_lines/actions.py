"""Battle Lines' moves by number. Each has a number of its own, whichever seat makes it."""

from collections.abc import Sequence
from itertools import combinations

from app.environments.encoding import Choices
from engine.battle_lines.moves import Arrange, Attack, PlayAce, Spy, Yield
from engine.battle_lines.state import HAND_SIZE, SEATS
from engine.battle_lines.view import View
from engine.entries import Move, Seat

SLOTS = range(HAND_SIZE - 1)


def _every_move(seat: Seat) -> list[Move]:
    """In the order of their numbers."""
    singles, pairs = list(combinations(SLOTS, 1)), list(combinations(SLOTS, 2))
    subsets = [tuple(slot for slot in SLOTS if bits >> slot & 1) for bits in range(2 ** len(SLOTS))]
    return [
        *(Attack(seat, slots, at) for slots in (*singles, *pairs) for at in SLOTS),
        *(Spy(seat, slots, at) for slots in singles for at in SLOTS),
        *(Arrange(seat, up) for up in subsets),
        PlayAce(seat),
        Yield(seat),
    ]


ACTIONS = len(_every_move(0))
_NUMBERS = {move: action for seat in SEATS for action, move in enumerate(_every_move(seat))}
# Most moves are attacks, and hashing a whole move is slow.
_AT_FIRST_SLOT = {
    move.slots: _NUMBERS[move] for move in _every_move(0) if type(move) is Attack and move.at == 0
}


def choices(legal: Sequence[Move], view: View, seat: Seat) -> Choices:
    return {
        _AT_FIRST_SLOT[move.slots] + move.at if type(move) is Attack else _NUMBERS[move]: move
        for move in legal
    }
