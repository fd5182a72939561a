"""Parachute's table talk: what may be said, and for how long it stands."""

from engine.entries import Move
from engine.parachute.moves import Assist, Lay, Reserve
from engine.parachute.state import State
from engine.refusals import Refusal
from engine.talk import Remark, Talk


def hear(talk: Talk, remark: Remark, state: State) -> Talk:
    """A seat's latest of each kind replaces its earlier one, and "go" only ends a "wait"."""
    if remark.say == "point" and not _is_a_head(remark, state):
        raise Refusal("not_a_head", "Only a head can be pointed at, and that card is not one.")
    if remark.say == "have" and all(card[0] != remark.rank for card in state.hands[remark.seat]):
        raise Refusal("not_true", "You can only say that you have a card if it is in your hand.")
    if remark.say in ("wait", "go") and remark.seat != state.turn.seat:
        raise Refusal("not_your_turn", "Only the player whose turn it is can say that.")
    replaced = (remark.seat, "wait" if remark.say == "go" else remark.say)
    others = tuple(each for each in talk if (each.seat, each.say) != replaced)
    return others if remark.say == "go" else (*others, remark)


def subject(remark: Remark, state: State) -> str | None:
    return remark.rank if remark.place is None else state.spread[remark.place].card


def talk_after(talk: Talk, move: Move, before: State, after: State) -> Talk:
    if len(after.rounds) > len(before.rounds):
        return ()
    standing = (each for each in talk if _still_stands(each, move, before, after))
    return tuple(_as_granted(each, move, before, after) if each.say == "want" else each for each in standing)


def _still_stands(remark: Remark, move: Move, before: State, after: State) -> bool:
    if remark.say == "point":
        return after.turn.number == before.turn.number and _is_a_head(remark, after)
    if move.seat != remark.seat:
        return True
    if remark.say == "want":
        return not isinstance(move, Lay | Assist)
    return remark.say == "have" and _rank_played(move) != remark.rank


def _as_granted(wish: Remark, move: Move, before: State, after: State) -> Remark:
    if not _has_head(after, wish.rank):
        return wish._replace(granted_by=None)
    is_granted = (
        move.seat != wish.seat and _rank_played(move) == wish.rank and not _has_head(before, wish.rank)
    )
    return wish._replace(granted_by=move.seat) if is_granted else wish


def _rank_played(move: Move) -> str | None:
    if isinstance(move, Lay):
        return move.cards[0][0]
    return move.card[0] if isinstance(move, Assist | Reserve) else None


def _is_a_head(remark: Remark, state: State) -> bool:
    return any(head.place == remark.place for head in state.heads)


def _has_head(state: State, rank: str | None) -> bool:
    return any(head.card[0] == rank for head in state.heads)
