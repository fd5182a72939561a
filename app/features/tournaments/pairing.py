"""Who plays whom in the next round. It runs in a worker, since 256 entrants take a moment."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import chain, combinations
from math import ceil
from random import Random
from typing import NamedTuple

SWAPS_TRIED = 3000


class Pairing(NamedTuple):
    tables: list[list[int]]
    bye: int | None = None


def swiss(
    points: Mapping[int, float], earlier: Sequence[Collection[int]], byes: Sequence[int], rng: Random
) -> Pairing | None:
    """`points` has those to be paired, best first. None if they cannot be without a pair meeting again.

    The bye goes to the lowest who can be spared, of those who have had the fewest.
    """
    met, had = _meetings(earlier), Counter(byes)
    spared: Sequence[int | None] = [None]
    if len(points) % 2:
        fewest = min(had[each] for each in points)
        spared = [each for each in reversed(list(points)) if had[each] == fewest]
    for bye in spared:
        players = [each for each in points if each != bye]
        rng.shuffle(players)
        if pairs := _closest_pairs(players, points, met):
            pairs.sort(key=lambda pair: -sum(points[each] for each in pair))
            return Pairing([rng.sample(pair, 2) for pair in pairs], bye)
    return None


def _closest_pairs(
    players: Sequence[int], points: Mapping[int, float], met: Mapping[int, Counter[int]]
) -> list[list[int]]:
    """Everyone, with the least sum of squared gaps in points; or else nobody."""
    import rustworkx  # only a worker needs it

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(players)
    widest = round(2 * max(points.values())) ** 2
    for (first, one), (second, other) in combinations(enumerate(players), 2):
        if other not in met.get(one, ()):
            graph.add_edge(first, second, 1 + widest - round(2 * (points[one] - points[other])) ** 2)
    matched = sorted(rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int))
    return [[players[end] for end in pair] for pair in matched] if 2 * len(matched) == len(players) else []


def mixed_tables(
    players: Collection[int], size: int, earlier: Sequence[Collection[int]], rng: Random
) -> Pairing:
    """As few tables as will do, as even as can be, at which as few as can be found have met before.

    It keeps moving someone who has to wherever that helps most, or harms least.
    """
    met, count = _meetings(earlier), ceil(len(players) / size)
    shuffled = rng.sample(list(players), len(players))
    tables = [shuffled[first::count] for first in range(count)]

    def repeats(player: int, table: Sequence[int], but: int) -> int:
        return sum([met[player][other] for other in table if other != but]) if player in met else 0

    def swap_cost(one: int, here: list[int], other: int, there: list[int]) -> int:
        gained = repeats(one, there, but=other) + repeats(other, here, but=one)
        return gained - repeats(one, here, but=one) - repeats(other, there, but=other)

    cost, least, best = 0, 0, [list(table) for table in tables]
    for _ in range(SWAPS_TRIED if count > 1 else 0):
        again = [(each, table) for table in tables for each in table if repeats(each, table, but=each)]
        if not again:
            break
        one, here = rng.choice(again)
        swaps = [(other, there) for there in tables if there is not here for other in there]
        other, there = min(swaps, key=lambda swap: (swap_cost(one, here, *swap), rng.random()))
        cost += swap_cost(one, here, other, there)
        here[here.index(one)], there[there.index(other)] = other, one
        if cost < least:
            least, best = cost, [list(table) for table in tables]
    return Pairing(best)


def _meetings(tables: Sequence[Collection[int]]) -> dict[int, Counter[int]]:
    """How often each has sat with each other."""
    met = {player: Counter[int]() for player in chain(*tables)}
    for table in tables:
        for one, other in combinations(table, 2):
            met[one][other] += 1
            met[other][one] += 1
    return met
