"""Planning a turn: every order of a seat's own lays, judged by the position that it leaves."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple, TypeAlias

from engine.entries import Move
from engine.parachute.bots.counts import BESIDE, TableCounts, position_of
from engine.parachute.moves import Ask, Assist, EndTurn
from engine.parachute.state import HAND_SIZE
from engine.parachute.view import View
from engine.sight import Sight

Rating: TypeAlias = Callable[[TableCounts], float]

NEEDLESS = 0.5  # ranks asking above ending the turn where help may come, and below it where none can
WAITING_IN_A_JAM = 20.0  # somebody must pull the reserve, and waiting for that only runs the clock


class Plan(NamedTuple):
    value: float
    end: TableCounts


def plans(sight: Sight, rating: Rating, assist_bonus: float) -> dict[Move | None, Plan]:
    """For each legal move, and for passing, the best that the seat can make of it by itself."""
    view: View = sight.view
    now, beside, rate = position_of(view, sight.seat), BESIDE[view.options.wrap], cache(rating)

    @cache
    def best_from(position: TableCounts) -> Plan:
        onward = list(position.after_each_lay(beside))
        if onward and sum(position.hand) > HAND_SIZE:
            # A hand from `deal=all` has too many orders to try, so follow the most promising lay.
            onward = [max(onward, key=rate)]
        return max([*map(best_from, onward), Plan(rate(position), position)])

    def plan(move: Move | None) -> Plan:
        after = now.after_move(move, view)
        if isinstance(move, Assist):
            return Plan(rate(after) + assist_bonus, after)
        if after != now:
            return best_from(after)
        return Plan(rate(now) - _cost_of_waiting(sight, move), now)

    choices: list[Move | None] = [*sight.legal, None] if sight.may_pass else [*sight.legal]
    return {move: plan(move) for move in choices}


def _cost_of_waiting(sight: Sight, move: Move | None) -> float:
    view: View = sight.view
    others_hold_cards = any(each.hand_size for seat, each in enumerate(view.seats) if seat != sight.seat)
    worth_asking = others_hold_cards and not view.jammed and not view.turn.asked
    needless = isinstance(move, EndTurn if worth_asking else Ask)
    return NEEDLESS * needless + WAITING_IN_A_JAM * view.jammed
