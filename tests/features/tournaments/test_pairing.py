"""Whole evenings, with arrivals and departures."""

from collections import Counter
from itertools import chain, combinations
from math import ceil
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.features.tournaments.pairing import mixed_tables, swiss
from app.features.tournaments.standings import standings_of
from app.features.tournaments.values import Bye, Entrant, Table, Tournament
from tests.support.matches import rngs

evenings = settings(max_examples=60, derandomize=True, deadline=None)
sizes = st.one_of(st.integers(2, 9), st.integers(2, 64))


def attendances(entrants, rng, rounds=7):
    """Who is there in each round."""
    present = set(range(entrants))
    for _ in range(rounds):
        yield sorted(present)
        if len(present) > 2 and rng.random() < 0.4:
            present.remove(rng.choice(sorted(present)))
        if len(present) < 64 and rng.random() < 0.4:
            present.add(entrants := entrants + 1)


def pairings(players, met):
    """Every way to pair them all."""
    if not players:
        yield []
    for other in players[1:]:
        if frozenset((players[0], other)) not in met:
            rest = [each for each in players[1:] if each != other]
            yield from ([(players[0], other), *more] for more in pairings(rest, met))


@evenings
@given(sizes, rngs)
def test_swiss_pairs_the_closest_never_twice_and_spares_the_lowest(entrants, rng):
    points, tables, byes = Counter(), [], []
    for present in attendances(entrants, rng):
        ranked, met = sorted(present, key=lambda each: -points[each]), set(map(frozenset, tables))
        paired = swiss({each: points[each] for each in ranked}, tables, byes, rng)
        veterans = [each for each in ranked if each in {*byes, *chain(*tables)}] or ranked
        fewest = min(map(byes.count, veterans))
        due = (
            [each for each in reversed(veterans) if byes.count(each) == fewest] if len(ranked) % 2 else [None]
        )
        if len(ranked) < 10:
            ways = {bye: list(pairings([each for each in ranked if each != bye], met)) for bye in due}
            possible = [bye for bye in due if ways[bye]]
            assert bool(paired) == bool(possible)
            if not paired:
                return
            gaps = [
                sum((points[a] - points[b]) ** 2 for a, b in way)
                for way in (paired.tables, *ways[possible[0]])
            ]
            assert (paired.bye, gaps[0]) == (possible[0], min(gaps))
        elif len(ranked) > 16:
            assert paired.bye == due[0]
        elif not paired:
            return
        assert sorted(chain(*paired.tables)) == [each for each in present if each != paired.bye]
        assert met.isdisjoint(map(frozenset, paired.tables))
        tables += paired.tables
        byes += [] if paired.bye is None else [paired.bye]
        points[paired.bye] += 1
        for first, second in paired.tables:
            points[first] += (gain := rng.choice([0, 0.5, 1]))
            points[second] += 1 - gain


@pytest.mark.parametrize("entrants", range(2, 17))
def test_with_fewer_rounds_than_entrants_the_pairings_never_run_out(entrants):
    for seed in range(6):
        rng, rounds = Random(seed), max(1, entrants - 1 - seed % 3)
        points, tables, byes = dict.fromkeys(range(entrants), 0), [], []
        for left in range(rounds, 0, -1):
            paired = swiss(dict(sorted(points.items(), key=lambda each: -each[1])), tables, byes, rng, left)
            tables += paired.tables
            byes += [] if paired.bye is None else [paired.bye]
            for winner in [pair[0] for pair in paired.tables] + byes[-1:]:
                points[winner] += 1
        assert len(set(map(frozenset, tables))) == rounds * (entrants // 2)
        assert len(set(byes)) == len(byes)


def test_a_latecomer_plays_and_someone_who_has_played_gets_the_bye():
    assert swiss({0: 1, 2: 1, 1: 0, 3: 0, 4: 0}, [[0, 1], [2, 3]], [], Random(0), 3).bye == 3


def repeats(tables, met):
    return sum(met[frozenset(pair)] for table in tables for pair in combinations(table, 2))


def seatings(players, sizes):
    if not sizes:
        yield []
        return
    for table in combinations(players, sizes[0]):
        rest = [each for each in players if each not in table]
        yield from ([table, *more] for more in seatings(rest, sizes[1:]))


@settings(evenings, max_examples=25)
@given(sizes, rngs)
def test_tables_of_four_are_even_and_as_new_to_each_other_as_can_be(entrants, rng):
    tables, met = [], Counter()
    for present in attendances(entrants, rng, rounds=4):
        seated = mixed_tables(present, 4, tables, rng).tables
        counts = list(map(len, seated))
        assert sorted(chain(*seated)) == present
        assert len(counts) == ceil(len(present) / 4)
        assert max(counts) - min(counts) <= 1
        if len(present) < 10:
            assert repeats(seated, met) == min(repeats(each, met) for each in seatings(present, counts))
        elif len(present) > 24:
            assert repeats(seated, met) == 0
        tables += seated
        met.update(frozenset(pair) for table in seated for pair in combinations(table, 2))


def test_a_class_of_forty_plays_eight_rounds_without_meeting_twice():
    tables, rng = [], Random(0)
    for _ in range(8):
        tables += mixed_tables(range(40), 4, tables, rng).tables
    assert len({frozenset(pair) for table in tables for pair in combinations(table, 2)}) == 6 * len(tables)


def test_ties_are_broken_by_the_points_of_those_beaten():
    results = [(1, (0, 1), (0,)), (1, (2, 3), (0, 1)), (2, (0, 4), (1,)), (2, (1, 2), (0,))]
    tables = tuple(Table("", at, 1, pair, "played", (0, 0), winners) for at, pair, winners in results)
    entrants, byes = tuple(map(Entrant, "ABCDEFG")), (Bye(1, 4), Bye(2, 3))
    tournament = Tournament("", 1, "battle-lines", {}, "", 2, entrants=entrants, tables=tables, byes=byes)
    assert [
        (each.place, each.name, each.points, each.tie_break) for each in standings_of(tournament, True)
    ] == [
        (1, "E", 2, 1),
        (2, "D", 1.5, 0.25),
        (3, "A", 1, 1),
        (4, "B", 1, 0.5),
        (5, "C", 0.5, 0.75),
        (6, "F", 0, 0),
        (6, "G", 0, 0),
    ]
