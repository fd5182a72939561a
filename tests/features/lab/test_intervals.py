"""Coverage: over many small runs of a quantity whose true value is known, about 95% of intervals hold it."""

import numpy as np
import pytest
from scipy import stats

from app.features.lab.stats import intervals
from app.features.lab.stats.estimates import Estimate

RUNS = 500  # so a true coverage of 95% is measured to within 3 points, 997 times in 1,000


def coverage(truth, estimate_from, runs=RUNS):
    rng = np.random.default_rng(1)
    return sum(estimate_from(rng).holds(truth) for _ in range(runs)) / runs


def test_intervals_for_a_mean_cover_it():
    assert 0.92 <= coverage(4, lambda rng: intervals.mean(rng.poisson(4, 30).astype(float))) <= 0.98


@pytest.mark.parametrize("rate", [0.01, 0.05, 0.5, 0.99])
def test_intervals_for_a_rate_cover_it_even_near_0_and_1(rate):
    games = 60
    held = [hits for hits in range(games + 1) if intervals.share((np.arange(games) < hits) * 1.0).holds(rate)]
    assert 0.93 <= stats.binom.pmf(held, games, rate).sum() <= 0.99


def test_a_rate_that_was_never_seen_is_not_said_to_be_impossible():
    never = intervals.share(np.zeros(100))
    assert (never.mean, never.low, never.high) == (0, 0, pytest.approx(0.037, abs=0.001))


def test_intervals_for_wins_with_many_draws_are_not_needlessly_wide():
    def wins(rng):
        return intervals.share(rng.choice([0, 0.5, 1], 50, p=[0.2, 0.5, 0.3]))

    assert 0.92 <= coverage(0.55, wins) <= 0.98


def test_a_paired_gap_is_covered_and_is_far_tighter_than_either_mean():
    def arms(rng):
        deals = rng.normal(0, 10, 30)
        return deals + rng.normal(1, 1, 30), deals + rng.normal(0, 1, 30)

    assert 0.92 <= coverage(1, lambda rng: intervals.mean_gap(*arms(rng))) <= 0.98
    these, those = arms(np.random.default_rng(2))
    gap, alone = intervals.mean_gap(these, those), intervals.mean(these)
    assert gap.high - gap.low < (alone.high - alone.low) / 4


@pytest.mark.parametrize(("gained", "lost", "most"), [(0.2, 0.1, 0.98), (0.02, 0, 1)])
def test_a_paired_gap_between_rates_is_covered_even_when_deals_seldom_differ(gained, lost, most):
    def gap(rng):
        pairs = rng.choice([[1.0, 0], [0, 1], [1, 1]], 50, p=[gained, lost, 1 - gained - lost])
        return intervals.share_gap(pairs[:, 0], pairs[:, 1])

    assert 0.92 <= coverage(gained - lost, gap, runs=300) <= most


def test_the_spread_of_rounds_is_covered_when_rounds_of_a_match_are_alike():
    def spread(rng):
        rounds = rng.uniform(-6, 6, (80, 1)) + rng.uniform(-3, 3, (80, 3))
        return intervals.mean(intervals.spread_terms(rounds.mean(axis=1), (rounds**2).mean(axis=1)))

    assert 0.92 <= coverage((12 + 3) ** 0.5, spread) <= 0.98


@pytest.mark.parametrize(
    ("estimate", "text"),
    [
        (Estimate(0.612, 0.59, 0.634, "share"), "61.2% (59.0 to 63.4)"),
        (Estimate(0.02, -0.01, 0.05, "share_gap"), "+2.0 points (−1.0 to +5.0)"),
        (Estimate(7.381, 7.37, 7.392), "7.381 (7.370 to 7.392)"),
        (Estimate(-1e-12, -1e-12, -1e-12, "gap"), "0.0 (0.0 to 0.0)"),
    ],
)
def test_an_estimate_is_written_with_the_decimals_that_it_can_bear(estimate, text):
    assert str(estimate) == text


@pytest.mark.parametrize("agreed", [1, 3, 4, 5])
@pytest.mark.parametrize("tables", [2, 5, 30])
def test_answers_that_differ_never_give_a_firmer_verdict_than_answers_that_agree(agreed, tables):
    def width(last):
        estimate = intervals.bounded_mean(np.array([agreed] * (tables - 1) + [last], float), 1, 5)
        return estimate.high - estimate.low

    assert min(map(width, np.linspace(1, 5, 17))) >= width(agreed) - 1e-9


def test_draws_give_an_even_interval():
    draws = intervals.share(np.full(5, 0.5))
    assert 0.5 - draws.low == pytest.approx(draws.high - 0.5)


@pytest.mark.parametrize("hits", range(8))
def test_yes_or_no_answers_get_wilsons_own_interval(hits):
    estimate = intervals.share((np.arange(7) < hits) * 1.0)
    assert (estimate.low, estimate.high) == pytest.approx(
        stats.binomtest(hits, 7).proportion_ci(method="wilson")
    )
