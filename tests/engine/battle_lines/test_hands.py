import pytest

from engine.battle_lines.moves import Arrange, Attack, Deal, Shuffle
from engine.cards import DECK
from tests.engine.battle_lines.tables import awaited, facing, line_seen, new_hand, new_match, piles
from tests.engine.playing import play, refusal, view

FIVE_EACH = ("2C 3C 4C 5C 9C", "2D 3D 4D 5D KD")


@pytest.mark.parametrize(
    ("options", "decks", "code"),
    [
        ({}, (DECK[:25], DECK[25:]), "not_the_pack"),
        ({}, (DECK[:26], DECK[:26]), "not_the_pack"),
        ({"symmetric": True}, (DECK[:26], DECK[26:]), "not_symmetric"),
        ({"ace_in_the_hole": True}, (DECK[:26], DECK[26:]), "no_hole_aces"),
    ],
)
def test_a_deal_is_the_pack_as_the_options_split_it(options, decks, code):
    assert refusal(new_match(**options), Deal(decks)) == code


def test_a_line_has_its_first_and_third_cards_face_up_and_its_owner_sees_the_rest():
    match = new_hand(FIVE_EACH)
    assert line_seen(match, 0, by=0) == ["2C", "3C", "4C", "5C"]
    assert line_seen(match, 0, by=1) == line_seen(match, 0, by=None) == ["2C", None, "4C", None]


def test_the_higher_initiative_takes_both_cards_and_the_first_turn():
    match = new_hand(FIVE_EACH)
    assert (piles(match), awaited(match)) == (("", "9C KD"), (1,))


def test_with_low_initiative_the_loser_takes_all_after_any_battle():
    match = new_hand(("2C 9C 3C", "2D 9D 4D 5D 6D"), low_initiative=True)
    assert (piles(match), awaited(match)) == (("3C 4D", ""), (0,))
    match = new_hand(("2C 3C 4C 5C 9C 6C", "2D 3D 4D 5D 9D 7D"), low_initiative=True)
    assert (piles(match), awaited(match)) == (("6C 7D 9C 9D", ""), (0,))


@pytest.mark.parametrize(("last_first", "first"), [(0, 1), (1, 0)])
def test_an_undecided_initiative_gives_the_turn_to_whoever_did_not_start_last(last_first, first):
    match = new_hand(("2C 9C", "2D 9D"), last_first=last_first)
    assert (piles(match), awaited(match)) == (("9C", "9D"), (first,))


def test_the_shorter_deck_sets_the_size_of_a_hand():
    assert line_seen(new_hand(("2C 3C 9C", FIVE_EACH[1])), 1, by=1) == ["2D", "3D"]


def test_a_hand_of_one_is_the_initiative_alone_and_a_deck_left_over_goes_to_its_owner():
    match = new_hand(("9C", "2D 3D"), line="free")
    assert piles(match) == ("2D 9C", "3D")
    assert match.result == (True, (2, 1), (0,))


def test_a_short_hand_can_be_skipped():
    assert new_hand(("2C 3C 4C 5C", FIVE_EACH[1]), short_hand="skip").result == (True, (4, 5), (1,))


def test_equal_piles_are_a_draw_with_two_winners():
    assert new_hand(("", ""), piles=("2C", "3C")).result == (True, (1, 1), (0, 1))


def test_cards_left_in_a_line_go_to_their_owner_unseen():
    match = play(facing(("9C", "2D kd")), Attack(0, (0,), 0))
    assert piles(match) == ("2D 9C", "KD")
    assert "KD" not in repr([view(match, 0), *match.events_for(0)])


def test_nobody_sees_an_arrangement_until_both_are_made():
    match = play(new_hand(FIVE_EACH, line="free"), Arrange(1, (3, 1)))
    assert line_seen(match, 1, by=0) == [None] * 4
    assert view(match, 0).sides[1].arrangement is None
    assert refusal(match, Arrange(1, ())) == "already_arranged"
    assert line_seen(play(match, Arrange(0, ())), 1, by=0) == [None, "3D", None, "5D"]


def test_pick_two_needs_half_of_the_line_rounded_up():
    match = new_hand(("2C 3C 4C 9C", FIVE_EACH[1]), line="pick_two")
    assert refusal(match, Arrange(0, (0,))) == "wrong_count"
    assert refusal(match, Arrange(0, (0, 0))) == "slot_twice"
    assert awaited(play(match, Arrange(0, (0, 2)))) == (1,)


def test_a_recycled_pile_goes_beneath_a_deck_of_fewer_than_five():
    match = new_hand(("2C", FIVE_EACH[1]), piles=("3C 4C 5C 6C", "7D"), recycle="all_cards")
    assert refusal(match, Shuffle(0, ("3C", "4C"))) == "not_the_pile"
    match.apply(Shuffle(0, ("6C", "5C", "4C", "3C")))
    assert line_seen(match, 0, by=0) == ["2C", "6C", "5C", "4C"]


def test_seat_0_recycles_first():
    match = new_hand(("", ""), piles=("2C", "2D"), recycle="all_cards")
    assert refusal(match, Shuffle(1, ("2D",))) == "wrong_pile"


def test_max_hands_ends_only_a_recycled_game():
    assert new_hand(FIVE_EACH, played=5, max_hands=5, recycle="all_cards").result.finished
    assert not new_hand(FIVE_EACH, played=5, max_hands=5).result.finished


def test_four_kings_win_after_five_hands_whatever_the_count():
    def holding_the_kings(played):
        return new_hand(("KC KD", "2D 3D 4D 5D 6D"), ("KH KS", ""), played, recycle="kings", max_hands=5)

    assert not holding_the_kings(played=4).result.finished
    assert holding_the_kings(played=5).result == (True, (4, 5), (0,))
