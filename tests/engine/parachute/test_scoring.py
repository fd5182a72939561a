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


def kept_back(*hands, pile="", **options):
    """Seat 0 has ended its turn on a 7, with this hand."""
    return play(table("7H", *hands, pile=pile, rounds=1, **{"holding_cost": 6} | options), EndTurn(0))


def test_every_fitting_card_counts_as_held_but_leaves_the_running_score_alone():
    match = kept_back("6C 6D 8C 9C")
    assert (view(match, 0).seats[0].held, match.result.scores) == (3, (0, 0, 0))


def test_a_card_is_held_again_in_each_turn_and_paid_for_when_the_round_ends():
    match = play(table("7H", "8C 8D 9C", rounds=1, holding_cost=6), Lay(0, ("8C", "8D"), 0))
    play(end_turns(match, 6), Lay(0, ("9C",), 1))
    assert match.result.scores == (80 - 12, 80, 80)
    assert (view(match).rounds[0].held, view(match).rounds[0].paid) == ((2, 0, 0), (12, 0, 0))


def test_nobody_pays_more_than_the_round_gave_them():
    match = kept_back("8C 8D", "2C", jam="crash")
    play(match, Ask(1), Assist(0, "8C", 0))
    assert (match.result.scores, view(match).rounds[0].paid) == ((0, 2, 0), (2, 0, 0))


def test_a_shared_score_pays_nothing_for_holding_back():
    match = end_turns(kept_back("8C", scoring="shared"), 2)
    assert play(match, LAST_CARD).result.scores == (90, 90, 90)


@pytest.mark.parametrize("hands", ["hidden", "open"])
def test_only_its_player_sees_the_count_of_held_cards(hands):
    match = kept_back("8C", "6C", hands=hands)
    counts = {seat: [seen.held for seen in view(match, seat).seats] for seat in (0, 1, None)}
    assert counts == {0: [1, None, None], 1: [None, 0, None], None: [None, None, None]}
    told = [
        seat for seat in (0, 1, None) for _, event in match.events_for(seat) if event.kind == "cards_held"
    ]
    assert told == [0]
