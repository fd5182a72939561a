"""A quick, eager finish to a round, with one guess at the hidden cards taken as true."""

from engine.entries import Move, Seat
from engine.parachute.bots.counts import BESIDE, NOWHERE, RUNGS, TableCounts
from engine.parachute.bots.guessing import Guess
from engine.parachute.moves import Assist, Reserve
from engine.parachute.scoring import base_score, ticks_after
from engine.parachute.state import HAND_SIZE, WIDEST_FORK
from engine.parachute.view import View


class Playout:
    """It changes in place and reports nothing, which makes it many times faster than the rules."""

    def __init__(self, view: View, guess: Guess, keeping_singles: bool) -> None:
        self._options, self._beside = view.options, BESIDE[view.options.wrap]
        self._narrowest = 2 if keeping_singles else 1
        self._hands, self._pile = [list(hand) for hand in guess.hands], list(guess.pile)
        self._heads: list[int] = []
        self._active, self._turns, self._reserves = view.turn.seat, view.turn.number, view.reserves
        self._helpers = list(view.turn.helpers)
        self._assists = 0
        self._idle_turns = view.turn.idle_before if view.turn.idle else -1  # -1 once this turn has a card

    def score_after(self, seat: Seat, move: Move | None, end: TableCounts) -> int:
        """The table's points from here on, after a move and the lays planned to follow it."""
        hand = [rung for rung in RUNGS for _ in range(end.hand[rung])]
        if len(hand) < len(self._hands[seat]):
            self._idle_turns = -1
        self._heads, self._hands[seat] = list(end.heads), hand
        self._reserves += isinstance(move, Reserve)
        self._assists += isinstance(move, Assist)
        if seat != self._active:
            self._helpers.append(seat)
        options, base = self._options, 0
        if self._lands():
            base = base_score(options, ticks_after(options, self._turns, len(self._hands)), self._reserves)
        return base + (options.helper_points * self._assists if options.scoring == "shared" else 0)

    def _lands(self) -> bool:
        while self._pile or any(self._hands):
            if self._someone_helps():
                pass
            elif not self._is_jammed():
                self._next_turn()
            elif self._options.jam == "crash":
                return False
            elif hand := self._hands[self._active]:
                self._heads[hand.pop()] += 1
                self._reserves += 1
                self._idle_turns = -1
            else:
                self._next_turn()
            self._lay_eagerly()
        return True

    def _lay_eagerly(self) -> None:
        hand, players = self._hands[self._active], len(self._hands)
        while self._lay(hand, 1 if self._idle_turns >= players else self._narrowest, WIDEST_FORK):
            pass

    def _lay(self, hand: list[int], least: int, most: int) -> bool:
        """The widest fork, on the rank that has the most heads."""
        heads, best = self._heads, (least, 0, NOWHERE, NOWHERE)
        for rung in hand:
            below, above = self._beside[rung]
            on = below if heads[below] >= heads[above] else above
            if heads[on]:
                best = max(best, (min(hand.count(rung), most), heads[on], rung, on))
        count, _, rung, on = best
        if on == NOWHERE:
            return False
        heads[on] -= 1
        heads[rung] += count
        for _ in range(count):
            hand.remove(rung)
        self._idle_turns = -1
        return True

    def _someone_helps(self) -> bool:
        players = len(self._hands)
        for step in range(1, players):
            seat = (self._active + step) % players
            if self._hands[seat] and seat not in self._helpers and self._lay(self._hands[seat], 1, 1):
                self._helpers.append(seat)
                self._assists += 1
                return True
        return False

    def _is_jammed(self) -> bool:
        if self._pile and min(map(len, self._hands)) < HAND_SIZE:
            return False
        heads, beside = self._heads, self._beside
        return not any(heads[on] for hand in self._hands for rung in hand for on in beside[rung])

    def _next_turn(self) -> None:
        self._active = (self._active + 1) % len(self._hands)
        self._turns += 1
        self._idle_turns += 1
        self._helpers.clear()
        hand = self._hands[self._active]
        while self._pile and len(hand) < HAND_SIZE:
            hand.append(self._pile.pop())
