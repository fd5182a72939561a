import pytest

from engine.battle_lines.moves import Attack, PlayAce, Spy, Yield
from engine.refusals import IllegalMove
from tests.engine.battle_lines.tables import awaited, facing, line_seen, piles
from tests.engine.playing import play, refusal

ATTACK = Attack(0, (0,), 0)
FLANK = Attack(0, (0, 1), 0)


def skirmish(attackers, defender, decks=("", ""), **options):
    """Seat 0 has attacked. Each line has a card to spare, so the hand goes on."""
    match = facing((f"{attackers} 9S", f"{defender} 9H"), decks, **options)
    return play(match, FLANK if " " in attackers else ATTACK)


@pytest.mark.parametrize(("attacker", "taken"), [("AC", ("AC KD", "")), ("QC", ("", "KD QC"))])
def test_the_higher_card_takes_both_and_turns_alternate_whoever_won(attacker, taken):
    match = skirmish(attacker, "kd")
    assert (piles(match), awaited(match)) == (taken, (1,))


def test_slots_keep_their_numbers_as_cards_leave():
    match = skirmish("2C", "3D")
    assert line_seen(match, 0, by=0) == [None, "9S"]
    assert refusal(match, Attack(1, (1,), 0)) == "empty_slot"


def test_only_the_player_whose_turn_it_is_attacks():
    assert refusal(facing(("2C", "3D")), Attack(1, (0,), 0)) == "not_your_turn"


def test_a_tie_starts_battles_until_one_is_won():
    assert piles(skirmish("5C", "5D", decks=("6C 2C 4C", "6D 3D 4D"))) == ("", "2C 3D 5C 5D 6C 6D")


def test_a_battle_with_an_empty_deck_returns_each_players_cards():
    match = skirmish("5C", "5D", decks=("6C KC", "6D"))
    assert piles(match) == ("5C 6C", "5D 6D")
    assert match.state.sides[0].deck == ("KC",)


def test_deuces_over_aces_changes_only_a_two_against_an_ace():
    assert piles(skirmish("2C", "AD")) == ("", "2C AD")
    assert piles(skirmish("2C", "AD", deuces_over_aces=True)) == ("2C AD", "")
    assert piles(skirmish("2C", "KD", deuces_over_aces=True)) == ("", "2C KD")


def test_flankers_add_up():
    assert piles(skirmish("7C 6C", "QD", flanking=True)) == ("6C 7C QD", "")


def test_a_sum_that_equals_its_target_starts_a_battle():
    assert piles(skirmish("7C 7H", "AD", ("2C", "3D"), flanking=True)) == ("", "2C 3D 7C 7H AD")


def test_a_sum_of_14_is_no_ace_for_a_deuce_to_beat():
    assert piles(skirmish("7C 7H", "2D", flanking=True, deuces_over_aces=True)) == ("2D 7C 7H", "")


def test_flanking_needs_its_option_and_two_different_cards_of_seven_or_lower():
    assert refusal(facing(("2C 3C", "4D")), FLANK) == "one_attacker"
    assert refusal(facing(("2C 8C", "4D"), flanking=True), FLANK) == "flanker_too_high"
    assert refusal(facing(("2C 3C", "4D"), flanking=True), Attack(0, (0, 0), 0)) == "two_flankers"


def test_a_spy_turns_face_up_and_shows_a_card_to_its_owner_alone():
    match = play(facing(("jc", "kd"), spies=True), Spy(0, (0,), 0))
    assert line_seen(match, 0, by=1) == ["JC"]
    assert (line_seen(match, 1, by=0), line_seen(match, 1, by=None)) == (["KD"], [None])
    assert awaited(match) == (0,)


def test_each_jack_spies_once_on_a_card_not_yet_seen():
    match = play(facing(("JC JH QC", "kd qd 2D"), spies=True), Spy(0, (0,), 0))
    assert refusal(match, Spy(0, (0,), 1)) == "already_spied"
    assert refusal(match, Spy(0, (1,), 0)) == refusal(match, Spy(0, (1,), 2)) == "already_seen"
    assert refusal(match, Spy(0, (2,), 1)) == "not_a_jack"
    assert line_seen(play(match, Spy(0, (1,), 1)), 1, by=0) == ["KD", "QD", "2D"]


def test_spying_needs_its_option():
    assert refusal(facing(("JC", "kd")), Spy(0, (0,), 0)) == "no_spies"


def losing_with(decks, **options):
    return skirmish("2C", "KD", decks, ace_in_the_hole=True, **options)


def test_a_loser_with_an_ace_in_the_hole_answers_before_the_cards_are_taken():
    match = losing_with(("AH", ""))
    assert (piles(match), awaited(match)) == (("", ""), (0,))
    assert refusal(match, Attack(1, (1,), 1)) == "answer_due"


def test_yielding_loses_the_fight_and_keeps_the_ace():
    match = play(losing_with(("AH", "")), Yield(0))
    assert piles(match) == ("", "2C KD")
    assert match.state.sides[0].ace_in_hole


def test_a_hole_ace_wins_the_fight_even_against_a_deuce():
    match = skirmish("AC", "2D", ("AH", ""), ace_in_the_hole=True, deuces_over_aces=True)
    assert piles(play(match, PlayAce(0))) == ("2D AC AH", "")


def test_a_second_hole_ace_starts_a_final_battle():
    match = play(losing_with(("3C AH", "4D AS")), PlayAce(0), PlayAce(1))
    assert (piles(match), awaited(match)) == (("", "2C 3C 4D AH AS KD"), (1,))


def test_two_hole_aces_with_an_empty_deck_return_each_players_cards():
    assert piles(play(losing_with(("AH", "4D AS")), PlayAce(0), PlayAce(1))) == ("2C AH", "AS KD")


def test_an_ace_that_is_drawn_has_left_the_hole():
    match = skirmish("5C", "5D", ("AH", "2D"), ace_in_the_hole=True, deuces_over_aces=True)
    assert (piles(match), awaited(match)) == (("", "2D 5C 5D AH"), (1,))


def test_a_fight_that_nobody_won_cannot_be_turned():
    match = skirmish("5C", "5D", ("AH", ""), ace_in_the_hole=True)
    assert refusal(match, PlayAce(0)) == "attack_due"


def test_the_flank_limit_says_which_cards_are_low():
    assert refusal(facing(("2C 6C", "4D"), flanking=True, flank_limit=5), FLANK) == "flanker_too_high"
    match = facing(("2C QC", "KD"), flanking=True, flank_limit=12)
    assert FLANK in match.game.legal_moves(match.state, 0)
    assert play(match, FLANK).state.fight.winner == 0


def test_only_the_chosen_rank_spies():
    match = facing(("JC 4C", "5D kd"), spies=True, spy_rank=4)
    assert [move for move in match.game.legal_moves(match.state, 0) if isinstance(move, Spy)] == [
        Spy(0, (1,), 1)
    ]
    with pytest.raises(IllegalMove, match="Only a 4 can spy"):
        match.apply(Spy(0, (0,), 1))
