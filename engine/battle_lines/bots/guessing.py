"""Guesses at the hidden cards of the lines, each of which agrees with all that a seat has seen."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from random import Random
from typing import TypeAlias

from engine.battle_lines.bots.counting import Candidates
from engine.cards import VALUE, Card, Cards

Lines: TypeAlias = tuple[Cards, ...]  # by seat, then slot


def guess_lines(lines: Sequence[Sequence[Candidates]], count: int, rng: Random) -> dict[Lines, int]:
    """The different guesses among `count`, with how often each came up. Suits make no difference."""
    columns = [(candidates, _spread(candidates, count, rng)) for line in lines for candidates in line]
    by_values: dict[tuple[int, ...], Lines] = {}
    times: dict[Lines, int] = {}
    for number in range(count):
        cards: list[Card] = []
        for candidates, column in columns:
            card = column[number]
            if card in cards:
                card = rng.choice([each for each in candidates if each not in cards] or [card])
            cards.append(card)
        split = len(lines[0])
        values = tuple([VALUE[card] for card in cards])
        guess = by_values.setdefault(values, (tuple(cards[:split]), tuple(cards[split:])))
        times[guess] = times.get(guess, 0) + 1
    return times


def _spread(candidates: Candidates, count: int, rng: Random) -> list[Card]:
    """Draws spaced evenly from low to high, which stray less than free ones, in a random order."""
    cards = sorted(candidates, key=VALUE.__getitem__)
    if len(cards) == 1:
        return cards * count
    *bounds, total = accumulate(candidates[card] for card in cards)
    offset = rng.random()
    draws = [cards[bisect(bounds, (step + offset) * total / count)] for step in range(count)]
    rng.shuffle(draws)
    return draws
