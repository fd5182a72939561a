"""The share of points that best play takes from `random` in plain Battle Lines. No bot can expect more.

python -m benchmarks.ceiling [--hands N] [--repeats R]

The game is solved backwards from empty decks. Between hands a position is the lead and the size of the decks.
Within one, every attack, reply and face-down rank is followed, with every card counted. Only the hands dealt
are sampled. The player knows that its rival is random, and plays for points and not for cards.
"""

import argparse
from collections.abc import Callable
from functools import cache, partial
from statistics import fmean
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from app.server.batches import in_order, ready_pool
from app.server.processes import core_count
from engine.battle_lines.hands import FIXED_UP
from engine.battle_lines.state import DECK_SIZE, HAND_SIZE

# Expected points, by hand dealt, by the rank of the first face-down card to have been shown, and by lead.
# An axis that makes no difference has length 1.
Points: TypeAlias = NDArray[np.float32]
Ranks: TypeAlias = NDArray[np.int64]  # by hand dealt, then card
Slots: TypeAlias = frozenset[int]

RANKS = np.arange(13)
PACK = np.repeat(RANKS, 4)
LEADS = np.arange(-13, 14)  # in cards taken from the rival. A larger lead is as good as the largest here.
TIE = 3 / 51  # for two cards off the decks
MOST_BATTLES = 3  # in one hand's attacks. A fourth comes in under one hand in a thousand, and is left out.
HANDS_AT_ONCE = 50


class Odds(NamedTuple):
    win: Points
    tie: Points
    loss: Points


def gaining(cards: int, points: Points) -> Points:
    return points[..., np.clip(np.arange(len(LEADS)) + cards, 0, len(LEADS) - 1)]


def battle(after: Callable[[int, bool], Points], deck: int, floor: int = 0, stake: int = 1) -> Points:
    """Cards are turned off the decks until one wins. `after` takes the deck left, and whether ours won."""
    if deck == floor:
        return (after(deck, True) + after(deck, False)) / 2
    decided = (gaining(stake, after(deck - 1, True)) + gaining(-stake, after(deck - 1, False))) / 2
    return (1 - TIE) * decided + TIE * battle(after, deck - 1, floor, stake + 1)


class Hands:
    """Many hands of one size, solved together. `later` has the points at a hand's end, by deck size."""

    def __init__(self, own: Ranks, theirs: Ranks, decks: Ranks, later: list[Points], sees_all: bool) -> None:
        self._own, self._theirs, self._later = own, theirs, later
        self._line = frozenset(range(own.shape[1]))
        self._hidden = frozenset(slot for slot in self._line if not (FIXED_UP[slot] or sees_all))
        unseen = np.hstack([theirs[:, sorted(self._hidden)], decks])
        self._counts = (unseen[:, :, None] == RANKS).sum(axis=1)
        self._deck = decks.shape[1] // 2
        self._floor = max(0, self._deck - MOST_BATTLES)
        self._solve, self._endings, self._odds = cache(self._best), cache(self._after), cache(self._chances)

    def points(self, ours_first: bool) -> Points:
        """The mean over the hands."""
        points = self._solve(self._line, self._line, ours_first, self._deck)
        return np.asarray(points.mean(axis=0, keepdims=True))

    def forget(self) -> None:
        for memory in (self._solve, self._endings, self._odds):
            memory.cache_clear()

    def _best(self, own: Slots, theirs: Slots, our_turn: bool, deck: int) -> Points:
        if not own:
            return self._later[deck]
        attacks = [self._attack(own, theirs, slot, at, our_turn, deck) for slot in own for at in theirs]
        every = np.stack(np.broadcast_arrays(*attacks))
        return np.asarray(every.max(axis=0) if our_turn else every.mean(axis=0))

    def _attack(self, own: Slots, theirs: Slots, slot: int, at: int, our_turn: bool, deck: int) -> Points:
        shows_first = at in self._hidden and self._hidden <= theirs
        odds = self._odds(slot, at, shows_first)
        won, tied, lost = self._endings(own - {slot}, theirs - {at}, not our_turn, deck)
        points = odds.win * won + odds.tie * tied + odds.loss * lost
        return np.asarray(points.sum(axis=1, keepdims=True)) if shows_first else points

    def _after(self, own: Slots, theirs: Slots, our_turn: bool, deck: int) -> tuple[Points, Points, Points]:
        rest = partial(self._solve, own, theirs, our_turn)
        tied = battle(lambda left, _: rest(left), deck, self._floor, stake=2)
        return gaining(1, rest(deck)), tied, gaining(-1, rest(deck))

    def _chances(self, slot: int, at: int, shows_first: bool) -> Odds:
        """The first face-down card to be shown may have any rank, and the second depends on which."""
        counts = self._counts[:, None, :]
        if at not in self._hidden:
            chances = self._theirs[:, at, None, None] == RANKS
        elif shows_first:
            chances = np.eye(len(RANKS)) * counts / counts.sum(axis=2, keepdims=True)
        else:
            left = np.maximum(counts - np.eye(len(RANKS)), 0)
            chances = left / left.sum(axis=2, keepdims=True)
        ours = self._own[:, slot, None, None]
        outcomes = (ours > RANKS, ours == RANKS, ours < RANKS)
        return Odds(*((chances * each).sum(axis=2, keepdims=True).astype(np.float32) for each in outcomes))


def final_points() -> Points:
    return np.array([[(np.sign(LEADS) + 1) / 2]], dtype=np.float32)


def ceiling(hands: int, sees_all: bool, seed: int) -> float:
    """Each hand is also played with the lines exchanged, which takes out most of the luck of the deal."""
    rng, later = np.random.default_rng(seed), [final_points()]

    @cache
    def after_initiative(size: int, deck: int) -> dict[bool, Points]:
        totals = {True: np.zeros_like(later[0]), False: np.zeros_like(later[0])}
        batches = max(1, hands // HANDS_AT_ONCE)
        for _ in range(batches):
            packs = rng.permuted(np.tile(PACK, (HANDS_AT_ONCE // 2, 1)), axis=1)
            first, second, decks, _ = np.hsplit(packs, [size, 2 * size, 2 * (size + deck)])
            lines = np.vstack([first, second]), np.vstack([second, first])
            solved = Hands(*lines, np.vstack([decks, decks]), later, sees_all)
            for ours_first, total in totals.items():
                total += solved.points(ours_first) / batches
            solved.forget()
        return totals

    def before_hand(deck: int) -> Points:
        size = min(HAND_SIZE, deck) - 1
        return battle(lambda left, ours_first: after_initiative(size, left)[ours_first], deck - size)

    # Decks just short of full never begin a hand.
    for deck in range(1, DECK_SIZE - HAND_SIZE + 1):
        later.append(before_hand(deck))
    return float(before_hand(DECK_SIZE)[0, 0, len(LEADS) // 2])


def main() -> None:
    parser = argparse.ArgumentParser(description="Solve plain Battle Lines against a random rival.")
    parser.add_argument(
        "--hands", type=int, default=400, help="sampled for each size of deck, in each repeat"
    )
    parser.add_argument("--repeats", type=int, default=16)
    arguments, jobs = parser.parse_args(), core_count()
    print("| Best play against `random` | Share of points (95% interval) |\n|---|---|")
    for sees_all, label in ((False, "from what a seat sees"), (True, "seeing the face-down cards too")):
        solve = partial(ceiling, arguments.hands, sees_all)
        with ready_pool(jobs, solve) as pool:
            shares = list(in_order(solve, arguments.repeats, pool, jobs))
        low, high = stats.ttest_1samp(shares, 0).confidence_interval(0.95)
        print(f"| {label} | {fmean(shares):.3f} ({low:.3f} to {high:.3f}) |", flush=True)


if __name__ == "__main__":
    main()
