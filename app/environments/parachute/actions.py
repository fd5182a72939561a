"""Parachute's moves by number.

Suits never matter, and heads of one rank are alike. So an action names ranks, and stands for the first of
the legal moves that differ in nothing else.
"""

from collections.abc import Sequence

from app.environments.encoding import Action, Choices
from engine.cards import DECK, Card
from engine.entries import Move, Seat
from engine.parachute.moves import Ask, Assist, Lay, Reserve
from engine.parachute.ranks import LADDER
from engine.parachute.state import WIDEST_FORK
from engine.parachute.view import View

RUNG = {card: LADDER.index(card[0]) for card in DECK}
_FITS = 2 * len(LADDER)  # each rank, on the rank below it and on the one above

LAY = 0
ASSIST = LAY + _FITS * WIDEST_FORK
RESERVE = ASSIST + _FITS
ASK = RESERVE + len(LADDER)
END_TURN = ASK + 1
PASS = END_TURN + 1
ACTIONS = PASS + 1


def choices(legal: Sequence[Move], view: View, seat: Seat) -> Choices:
    numbered: dict[Action, Move | None] = {_number(move, view): move for move in reversed(legal)}
    if seat != view.turn.seat:
        numbered[PASS] = None
    return numbered


def _number(move: Move, view: View) -> Action:
    if isinstance(move, Lay):
        return LAY + _fit(move.cards[0], view.spread[move.on].card) * WIDEST_FORK + len(move.cards) - 1
    if isinstance(move, Assist):
        return ASSIST + _fit(move.card, view.spread[move.on].card)
    if isinstance(move, Reserve):
        return RESERVE + RUNG[move.card]
    return ASK if isinstance(move, Ask) else END_TURN


def _fit(card: Card, head: Card) -> int:
    head_is_above = RUNG[head] == (RUNG[card] + 1) % len(LADDER)
    return 2 * RUNG[card] + head_is_above
