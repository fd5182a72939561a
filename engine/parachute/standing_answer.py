"""The help that someone gives without being at the table."""

from engine.entries import Seat
from engine.parachute.legality import legal_moves
from engine.parachute.moves import Assist
from engine.parachute.state import State
from engine.talk import Talk


def standing_answer(state: State, seat: Seat, keep: str, talk: Talk) -> Assist | None:
    """A card that the asker wished for if there is one, and else one that breaks up no fork."""
    wished = {each.rank for each in talk if (each.seat, each.say) == (state.turn.seat, "want")}
    held = [card[0] for card in state.hands[seat]]
    assists = [move for move in legal_moves(state, seat) if isinstance(move, Assist)]
    return min(
        (move for move in assists if move.card[0] not in keep),
        key=lambda move: (move.card[0] not in wished, held.count(move.card[0])),
        default=None,
    )
