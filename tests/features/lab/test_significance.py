import numpy as np

from app.features.lab.stats.significance import beyond_chance, effect_size, paired_p_value


def test_of_twenty_figures_that_do_not_differ_any_is_called_different_one_time_in_twenty():
    rng = np.random.default_rng(0)
    runs = [[paired_p_value(*rng.normal(size=(2, 30))) for _ in range(20)] for _ in range(100)]
    assert sum(min(p_values) < 0.05 for p_values in runs) > 50
    assert sum(bool(beyond_chance(p_values)) for p_values in runs) <= 10


def test_each_difference_that_passes_eases_the_test_for_the_next():
    assert beyond_chance([0.04, 0.001, 0.02]) == {0, 1, 2}
    assert beyond_chance([0.04, 0.001, 0.03]) == {1}


def test_pairing_finds_a_small_difference_among_deals_that_vary_widely():
    rng = np.random.default_rng(0)
    deals = rng.normal(0, 100, 40)
    assert paired_p_value(deals + rng.normal(1, 1, 40), deals) < 0.001


def test_a_few_deals_that_differ_alike_prove_nothing():
    assert paired_p_value(np.ones(3), np.zeros(3)) == 0.25


def test_a_change_is_as_large_in_any_unit():
    these, those = np.array([2.0, 4.0]), np.array([1.0, 3.0])
    assert effect_size(these, those) == effect_size(100 * those, 100 * these) == 1
