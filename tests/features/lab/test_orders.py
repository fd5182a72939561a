import pytest

from app.features.lab.runs.orders import USUAL_SECONDS, Planner
from app.features.lab.timing import playing_seconds
from app.games import load_lab
from app.settings import Settings
from engine.sight import LEVELS

JAM = {"game": "parachute", "vary": "jam", "seed": "1"}


def planner(**settings):
    return Planner(Settings(**settings), load_lab())


@pytest.mark.parametrize("game", load_lab().games.values(), ids=load_lab().games)
def test_whatever_is_varied_an_order_with_no_size_is_expected_to_finish(game):
    lab, limit = planner(), Settings().lab_max_seconds
    for level in LEVELS:
        for option in game.rules.options:
            order = lab.order({"game": game.id, "vary": option.name, "bots": level, "seed": "1"})
            assert order.seconds <= (limit if level == "hard" else USUAL_SECONDS)


def test_an_order_with_no_size_keeps_within_the_sites_limits():
    assert planner(lab_max_matches=50).order(JAM).matches == 40
    assert planner(lab_max_seconds=30).order(JAM).seconds <= 10


def test_an_order_that_would_be_stopped_is_told_so():
    [warning] = planner().order(JAM | {"vary": "rounds", "games": "200"}).warnings
    assert "stopped after 5 minutes" in warning
    assert planner().order(JAM | {"games": "200"}).warnings == []


def test_orders_shrink_after_a_slow_run_and_grow_again_after_quick_ones():
    lab = planner()

    def play(slowness):
        study = lab.order(JAM).experiment.study
        lab.pace.observe(study, study.matches, playing_seconds(study) * slowness)
        return study.matches

    usual, shrunk, *_, recovered = [play(slowness) for slowness in (20, 1, 1, 1, 1, 1, 1)]
    assert shrunk <= usual / 10
    assert recovered >= usual
