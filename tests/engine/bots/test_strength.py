"""Each level is stronger than the one below it, beyond the reach of luck."""

from itertools import pairwise

import pytest
from scipy import stats

from benchmarks.strength import Duel, Flight
from engine.sight import LEVELS

pytestmark = [pytest.mark.soak, pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(LEVELS)))]


def scores(trial):
    return [trial.play(number).score for number in range(trial.deals)]


def test_battle_lines_levels_are_in_order(weaker, stronger):
    points = scores(Duel(stronger, weaker, deals=1500))
    assert stats.ttest_1samp(points, 0.5, alternative="greater").pvalue < 0.05


@pytest.mark.parametrize("players", [3, 4, 5, 8])
def test_parachute_levels_are_in_order(weaker, stronger, players):
    bases = [scores(Flight(level, players, deals=400)) for level in (stronger, weaker)]
    assert stats.ttest_rel(*bases, alternative="greater").pvalue < 0.05
