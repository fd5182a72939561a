import numpy as np
import pytest

from benchmarks.ceiling import LEADS, Hands, final_points


def points(own, theirs, decks=(), *, ours_first=True, lead=0, sees_all=False):
    """For the last hand of a game. Their odd slots are face down."""
    arrays = (np.array([cards], dtype=int) for cards in (own, theirs, decks))
    hands = Hands(*arrays, [final_points()] * (len(decks) // 2 + 1), sees_all)
    return hands.points(ours_first)[0, 0, list(LEADS).index(lead)]


def test_the_best_pairing_is_chosen_and_a_random_rival_finds_it_half_the_time():
    assert points([9, 4], [8, 3]) == 1
    assert points([9, 4], [8, 3], ours_first=False) == pytest.approx((1 + 0.5) / 2)


def test_a_face_down_card_is_any_that_has_not_been_seen():
    # Winning both fights takes the 9 against the 8, and then the 4 against one of 3, 6 and 7.
    assert points([9, 4], [8, 3], decks=[6, 7], lead=-2) == pytest.approx(1 / 3 * 0.5)
    assert points([9, 4], [8, 3], decks=[6, 7], lead=-2, sees_all=True) == pytest.approx(0.5)


def test_the_second_face_down_card_is_not_the_first_again():
    # One of the two is the 1 and the other the 9, so the 5s win once and lose once in every order.
    assert points([5, 5, 5, 5], [0, 1, 0, 9], ours_first=False, lead=-1) == pytest.approx(1)
    assert points([5, 5, 5, 5], [0, 1, 0, 9], ours_first=False, lead=-2) == pytest.approx(0.5)


def test_a_player_who_is_behind_starts_a_battle_and_one_who_is_ahead_does_not():
    # Crossing the pairs wins one and loses one. Matching them brings a battle, and a tie with no cards left.
    hand = {"own": [9, 4], "theirs": [9, 4], "decks": [0, 1], "sees_all": True}
    assert points(**hand, lead=1) == pytest.approx(1)
    assert points(**hand, lead=-1) == pytest.approx((1 - 3 / 51) / 2)
