"""The table as a planner needs it. Suits and places never matter, so it only counts ranks."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from engine.cards import DECK, Card
from engine.entries import Move, Seat
from engine.parachute.moves import Assist, Lay, Reserve
from engine.parachute.ranks import LADDER
from engine.parachute.state import WIDEST_FORK, pack
from engine.parachute.view import View

Rung: TypeAlias = int  # a rank's place on the ladder, from the ace up
Counts: TypeAlias = tuple[int, ...]  # by rung

RUNGS = range(len(LADDER))
# One more rung, which holds no cards: what lies past the ends of the ladder, and under a reserve.
NOWHERE = len(LADDER)
RUNG: dict[Card, Rung] = {card: LADDER.index(card[0]) for card in DECK}

# Indexed by the `wrap` option, then by rung: the rungs below and above it.
Beside: TypeAlias = Sequence[tuple[Rung, Rung]]
BESIDE: dict[bool, Beside] = {
    True: [((rung - 1) % NOWHERE, (rung + 1) % NOWHERE) for rung in RUNGS],
    False: [(rung - 1 if rung else NOWHERE, rung + 1) for rung in RUNGS],
}


class TableCounts(NamedTuple):
    heads: Counts
    hand: Counts

    def after(self, rung: Rung, count: int, on: Rung) -> "TableCounts":
        heads, hand = list(self.heads), list(self.hand)
        if on != NOWHERE:
            heads[on] -= 1
        heads[rung] += count
        hand[rung] -= count
        return TableCounts(tuple(heads), tuple(hand))

    def after_each_lay(self, beside: Beside) -> Iterator["TableCounts"]:
        for rung, held in enumerate(self.hand):
            if held:
                for on in beside[rung]:
                    if self.heads[on]:
                        for count in range(min(held, WIDEST_FORK), 0, -1):
                            yield self.after(rung, count, on)

    def held(self, beside: Beside) -> int:
        """How many cards of the hand fit a head."""
        heads = self.heads
        return sum(
            self.hand[rung] for rung, (below, above) in enumerate(beside) if heads[below] or heads[above]
        )

    def after_move(self, move: Move | None, view: View) -> "TableCounts":
        match move:
            case Lay(cards=cards, on=on):
                return self.after(RUNG[cards[0]], len(cards), RUNG[view.spread[on].card])
            case Assist(card=card, on=on):
                return self.after(RUNG[card], 1, RUNG[view.spread[on].card])
            case Reserve(card=card):
                return self.after(RUNG[card], 1, NOWHERE)
        return self


def counted(cards: Iterable[Card]) -> Counts:
    counts = [0] * (NOWHERE + 1)
    for card in cards:
        counts[RUNG[card]] += 1
    return tuple(counts)


def position_of(view: View, seat: Seat) -> TableCounts:
    return TableCounts(counted([head.card for head in view.heads]), counted(view.seats[seat].hand or ()))


def not_among(view: View, held: Iterable[Card]) -> Counts:
    """The cards that are neither on the table nor among these."""
    copies = len(pack(len(view.seats))) // len(LADDER)
    known = counted([*(laid.card for laid in view.spread), *held])
    return (*[copies - known[rung] for rung in RUNGS], 0)
