"""Who plays whom in the next round. It runs in a worker, since 256 entrants take a moment."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, combinations, permutations
from math import ceil
from random import Random
from typing import NamedTuple, TypeAlias

SWAPS_TRIED = 3000
SHAKES = 12  # pairings that are tried near the closest one, when that would leave a later round with none
TRIES_FOR_ONE, TRIES_FOR_ANY = 40, 400  # searches for the later rounds: after one pairing, and after any
_BYE = -1  # the partner of whoever sits out


_Pairs: TypeAlias = list[list[int]]
_Strangers: TypeAlias = Mapping[int, set[int]]  # whom each has not met


class Pairing(NamedTuple):
    tables: list[list[int]]
    bye: int | None = None


def swiss(
    points: Mapping[int, float],
    earlier: Sequence[Collection[int]],
    byes: Sequence[int],
    rng: Random,
    rounds_left: int = 1,
) -> Pairing | None:
    """`points` has those to be paired, best first. None if they cannot be without a pair meeting again.

    It is the closest pairing after which the rest of the `rounds_left` can be paired too, if they can at all.
    """
    met = _meetings([*earlier, *([each, _BYE] for each in byes)])
    field = [*points, *[_BYE] * (len(points) % 2)]
    spared = _due_a_bye(list(points), met) if _BYE in field else [None]
    candidates = _closest_first(points, spared, met, rng)
    if (pairs := next(candidates, None)) is None:
        return None
    strangers = {
        one: {each for each in field if each != one and each not in met.get(one, ())} for one in field
    }
    fewest = min(map(len, strangers.values()))
    rounds = min(rounds_left, fewest)
    # Dirac's theorem: those who have each yet to meet half of the field can be paired.
    is_tight = rounds > 1 and 2 * (fewest - rounds + 1) < len(field)
    if is_tight and (schedule := _schedule(strangers, rounds, TRIES_FOR_ANY, rng)):
        lasting = (
            each
            for each in chain([pairs], candidates)
            if _schedule(_after(strangers, each), rounds - 1, TRIES_FOR_ONE, rng)
        )
        pairs = next(chain(lasting, (each for each in schedule if _bye_in(each) in spared)), pairs)
    tables = sorted(
        (pair for pair in pairs if _BYE not in pair), key=lambda pair: -sum(map(points.__getitem__, pair))
    )
    return Pairing([rng.sample(pair, 2) for pair in tables], _bye_in(pairs))


def _due_a_bye(ranked: Sequence[int], met: Mapping[int, Counter[int]]) -> list[int | None]:
    """Of those who have had the fewest, the lowest first. A latecomer has sat out already."""
    had = {each: met[each][_BYE] for each in ranked if each in met} or dict.fromkeys(ranked, 0)
    fewest = min(had.values())
    return [each for each in reversed(had) if had[each] == fewest]


def _bye_in(pairs: _Pairs) -> int | None:
    return next((max(pair) for pair in pairs if _BYE in pair), None)


def _closest_first(
    points: Mapping[int, float], spared: Sequence[int | None], met: Mapping[int, Counter[int]], rng: Random
) -> Iterator[_Pairs]:
    """By the least sum of squared gaps in points, and then with those gaps shaken more and more."""
    for bye in spared:
        players = [each for each in points if each != bye]
        for shake in range(SHAKES):
            rng.shuffle(players)
            gaps = {
                (one, other): round(2 * (points[one] - points[other])) ** 2 + rng.randint(0, shake)
                for one, other in combinations(players, 2)
                if other not in met.get(one, ())
            }
            if not (pairs := _cheapest_pairs(players, gaps)):
                break
            yield pairs if bye is None else [*pairs, [bye, _BYE]]


def _cheapest_pairs(players: Sequence[int], costs: Mapping[tuple[int, int], int]) -> _Pairs:
    """Everyone, in pairs that have a cost; or else nobody."""
    import rustworkx  # only a worker needs it

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    node, dearest = (
        dict(zip(players, graph.add_nodes_from(players), strict=True)),
        max(costs.values(), default=0),
    )
    graph.add_edges_from(
        [(node[one], node[other], 1 + dearest - cost) for (one, other), cost in costs.items()]
    )
    matched = sorted(rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int))
    return [[players[end] for end in pair] for pair in matched] if 2 * len(matched) == len(players) else []


def _schedule(strangers: _Strangers, rounds: int, tries: int, rng: Random) -> list[_Pairs]:
    """That many rounds with no pair twice, found by pairing at random until it works out; or none."""
    for _ in range(tries):
        left, schedule = strangers, list[_Pairs]()
        while len(schedule) < rounds:
            costs = {(one, other): rng.randrange(100) for one in left for other in left[one] if one < other}
            if not (pairs := _cheapest_pairs(list(left), costs)):
                break
            left, schedule = _after(left, pairs), [*schedule, pairs]
        if len(schedule) in (0, rounds):
            return schedule
    return []


def _after(strangers: _Strangers, pairs: _Pairs) -> _Strangers:
    return {one: strangers[one] - {other} for pair in pairs for one, other in permutations(pair)}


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
