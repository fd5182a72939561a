from random import Random

import pytest

from app.features.play_tests.figures import compare_ratings
from app.features.play_tests.queries import Answer, Group
from app.features.play_tests.results import Results


def groups(first, second):
    """Each side is a list of tables, and each table a list of ratings."""
    sides = [(side, table) for side, tables in enumerate((first, second)) for table in tables]
    return [Group("", 0, side, None, answers=list(map(Answer, table))) for side, table in sides]


def verdict(first, second):
    return Results(compare_ratings(groups(first, second)), []).verdict


def test_a_crowded_table_counts_no_more_than_a_small_one():
    rated = compare_ratings(groups([[5] * 8, [1]], [[3]] * 5)).sides[0]
    assert (rated.tables, rated.mean, rated.estimate) == (2, 3, None)


def test_many_answers_from_few_tables_are_too_few():
    assert verdict([[5] * 8] * 4, [[1] * 8] * 9).startswith("Too few tables")


def test_tables_that_agree_still_leave_an_interval_within_the_scale():
    top, middle = (side.estimate for side in compare_ratings(groups([[5]] * 5, [[3]] * 5)).sides)
    assert top.low < 4 < top.mean == top.high == 5
    assert 1 < middle.low < 2.5 < 3.5 < middle.high < 5


@pytest.mark.parametrize(
    ("first", "second", "opening"),
    [
        ([[1, 2], [2, 2]] * 4, [[4, 5], [5, 5]] * 4, "The second rules are rated higher"),
        ([[4, 5], [5, 5]] * 4, [[1, 2], [2, 2]] * 4, "The second rules are rated lower"),
        ([[2], [4]] * 4, [[3], [4]] * 4, "No clear difference"),
    ],
)
def test_the_verdict_follows_the_gaps_interval(first, second, opening):
    assert verdict(first, second).startswith(opening)


def test_equal_rules_seldom_look_different_though_each_table_has_a_mood_of_its_own():
    rng = Random(1)

    def side():
        moods = [rng.gauss(3.3, 1) for _ in range(6)]
        return [[min(5, max(1, round(rng.gauss(mood, 0.4)))) for _ in range(6)] for mood in moods]

    assert sum(not compare_ratings(groups(side(), side())).gap.holds(0) for _ in range(300)) <= 15
