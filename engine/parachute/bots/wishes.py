"""Bots at a table that talks: they grant wishes where it costs no card and no head, and make their own."""

from engine.entries import Move
from engine.parachute.bots.counts import (
    BESIDE,
    NOWHERE,
    RUNGS,
    Beside,
    Counts,
    Rung,
    TableCounts,
    not_among,
    position_of,
)
from engine.parachute.bots.planning import Rating, plans
from engine.parachute.moves import Ask
from engine.parachute.ranks import LADDER
from engine.parachute.view import View
from engine.sight import Sight
from engine.talk import Remark

GRANT = 1000.0  # more than any difference between two ratings
FEWEST_FREED = 2  # cards, for a wish to be worth the table's attention


def granting(sight: Sight, planned: TableCounts, rating: Rating) -> Move | None:
    """A move towards a plan that grants more wishes than this one, with as many cards laid and heads left."""
    wished = [
        LADDER.index(each.rank or "") for each in sight.talk if each.say == "want" and each.seat != sight.seat
    ]

    def granted(position: TableCounts) -> int:
        is_as_good = (sum(position.hand), sum(position.heads)) == (sum(planned.hand), sum(planned.heads))
        return sum(position.heads[rung] > 0 for rung in wished) if is_as_good else 0

    if granted(planned) == len(wished):
        return None
    others = plans(sight, lambda position: rating(position) + GRANT * granted(position), 0.0)
    best = max(others, key=lambda move: others[move].value)
    return best if granted(others[best].end) > granted(planned) else None


def wish(sight: Sight, move: Move) -> Remark | None:
    """As it asks for help, and so once in a turn at most: the head that would free most of its hand."""
    if not isinstance(move, Ask):
        return None
    view: View = sight.view
    (heads, hand), beside = position_of(view, sight.seat), BESIDE[view.options.wrap]
    with_others = not_among(view, view.seats[sight.seat].hand or ())
    freed = {rung: _freed_by(rung, hand, beside) for rung in RUNGS if with_others[rung] and not heads[rung]}
    worthwhile = [rung for rung, cards in freed.items() if cards >= max(1, min(FEWEST_FREED, sum(hand)))]
    if not worthwhile:
        return None
    # One that a single card can grant comes first.
    best = max(
        worthwhile,
        key=lambda rung: (any(heads[each] for each in beside[rung]), freed[rung], with_others[rung]),
    )
    said = Remark(sight.seat, "want", rank=LADDER[best])
    return None if any(each.to_json() == said.to_json() for each in sight.talk) else said


def _freed_by(head: Rung, hand: Counts, beside: Beside) -> int:
    """The cards in the longer of the hand's runs, down from that head and up from it."""
    runs = []
    for way in (0, 1):
        rung, cards = beside[head][way], 0
        while rung not in (NOWHERE, head) and hand[rung]:
            rung, cards = beside[rung][way], cards + hand[rung]
        runs.append(cards)
    return max(runs)
