import pytest

from engine.parachute.moves import Ask, Assist, EndTurn, Lay, Reserve
from tests.engine.parachute.tables import end_turns, table
from tests.engine.playing import play, refusal, view

LAST_CARD = Lay(0, ("8C",), 0)


def assisted(**options):
    """Seat 1 has helped seat 0, and the round goes on."""
    return play(table("7H", "9C", "8C", **options), Ask(0), Assist(1, "8C", 0))


def test_a_landing_in_the_first_lap_pays_everyone_100_and_all_share_the_win():
    assert play(table("7H", "8C", rounds=1), LAST_CARD).result == (True, (100, 100, 100), (0, 1, 2))


@pytest.mark.parametrize(
    ("options", "base"),
    [
        ({}, 90),
        ({"clock": "turn"}, 70),
        ({"tick_cost": 25}, 75),
        ({"tick_cost": 0}, 100),
        ({"clock": "turn", "tick_cost": 50}, 0),
    ],
)
def test_each_tick_after_the_first_costs_points_down_to_nothing(options, base):
    assert play(end_turns(table("7H", "8C", **options), 3), LAST_CARD).result.scores == (base,) * 3


def test_a_lap_ticks_only_when_the_first_player_is_reached_again():
    assert view(end_turns(table("7H", "8C"), 2)).base == 100


@pytest.mark.parametrize("tick_cost", [10, 3])
def test_a_reserve_costs_10_whatever_a_tick_does(tick_cost):
    match = play(table("7H", "8C KC", tick_cost=tick_cost), LAST_CARD, Reserve(0, "KC"))
    assert match.result.scores == (90, 90, 90)


def test_an_assist_pays_the_helper_and_the_asker_2_at_once():
    assert assisted().result == (False, (2, 2, 0), ())


def test_the_helpers_and_the_askers_points_are_set_apart():
    assert assisted(helper_points=5, asker_points=1).result.scores == (1, 5, 0)


def test_shared_scoring_pays_every_seat_the_helpers_points():
    assert assisted(scoring="shared").result.scores == (2, 2, 2)
    assert assisted(scoring="shared", helper_points=5, asker_points=1).result.scores == (5, 5, 5)


def test_an_assist_with_the_last_card_still_pays():
    match = play(table("7H", "", "8C", rounds=1), Ask(0), Assist(1, "8C", 0))
    assert match.result == (True, (102, 102, 100), (0, 1))


def test_a_crash_scores_no_base_and_keeps_the_assists():
    match = play(table("7H", "KC", "8C", jam="crash", rounds=1), Ask(0), Assist(1, "8C", 0))
    assert match.result == (True, (2, 2, 0), (0, 1))


def test_nothing_follows_the_last_round():
    assert refusal(play(table("7H", "8C", rounds=1), LAST_CARD), EndTurn(0)) == "match_over"
