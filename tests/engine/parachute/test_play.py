import pytest

from engine.cards import DECK
from engine.invitations import worth_asking
from engine.match import Match
from engine.parachute.moves import Ask, Assist, Deal, EndTurn, Lay, Reserve
from engine.parachute.options import Options
from engine.refusals import IllegalMove
from tests.engine.parachute.tables import PARACHUTE, dealt, end_turns, heads, table
from tests.engine.playing import play, refusal, view


def test_the_top_card_is_the_centre_and_the_next_go_round_one_at_a_time():
    state = dealt().state
    assert [laid.card for laid in state.spread] == ["2C"]
    assert state.hands[0] == ("2D", "3C", "3S", "4H", "5D")
    assert state.pile == DECK[16:]


def test_deal_all_leaves_no_pile():
    seen = view(dealt(players=4, deal="all"))
    assert [seat.hand_size for seat in seen.seats] == [13, 13, 13, 12]
    assert seen.pile_size == 0


@pytest.mark.parametrize(("players", "wrong_pack"), [(5, DECK * 2), (6, DECK)])
def test_the_pack_is_one_deck_up_to_five_players_and_two_beyond(players, wrong_pack):
    assert refusal(Match(PARACHUTE, Options(), players), Deal(wrong_pack)) == "not_the_pack"


def test_the_next_seat_is_dealt_to_first_and_starts_the_next_round():
    match = play(table("7H", "8C"), Lay(0, ("8C",), 0), Deal(DECK))
    assert match.state.turn.seat == 1
    assert DECK[1] in match.state.hands[1]


def test_a_turn_starts_with_drawing_up_to_five():
    match = end_turns(table("7H", "8C", "2C 2D 2H", pile="KC KD KH"), 1)
    assert match.state.hands[1] == ("2C", "2D", "2H", "KC", "KD")
    assert match.state.pile == ("KH",)


def test_nobody_draws_in_mid_turn():
    match = play(table("7H", "8C", pile="KC"), Lay(0, ("8C",), 0))
    assert match.state.hands[0] == ()


def test_the_turn_passes_to_a_player_without_cards():
    assert end_turns(table("7H", "8C", ""), 1).state.turn.seat == 1


@pytest.mark.parametrize("card", ["6C", "8S"])
def test_a_card_fits_a_neighbouring_rank_of_any_suit(card):
    assert heads(play(table("7H", f"{card} KC"), Lay(0, (card,), 0))) == [card]


def test_a_card_that_does_not_fit_is_told_what_it_needs():
    with pytest.raises(IllegalMove, match="A 9 needs an 8 or a 10 to lie on"):
        table("7H", "9C").apply(Lay(0, ("9C",), 0))


def test_the_ace_is_next_to_the_king_only_with_wrap():
    assert heads(play(table("KH", "AC 5C"), Lay(0, ("AC",), 0))) == ["AC"]
    assert refusal(table("KH", "AC", wrap=False), Lay(0, ("AC",), 0)) == "does_not_fit"


def test_the_ace_is_always_next_to_the_two():
    assert heads(play(table("2H", "AC 5C", wrap=False), Lay(0, ("AC",), 0))) == ["AC"]


def test_a_fork_leaves_one_head_for_each_card_in_the_order_listed():
    match = play(table("7H", "8C 8D 8S"), Lay(0, ("8S", "8C"), 0))
    assert match.state.heads == ((1, "8S"), (2, "8C"))


def test_a_fork_is_of_one_rank():
    assert refusal(table("7H", "6C 8C"), Lay(0, ("6C", "8C"), 0)) == "mixed_ranks"


def test_a_fork_has_at_most_four_cards():
    five = ("8C", "8C", "8D", "8H", "8S")
    assert refusal(table("7H", " ".join(five)), Lay(0, five, 0)) == "fork_size"


def test_a_card_is_laid_twice_only_if_held_twice():
    assert refusal(table("7H", "8C"), Lay(0, ("8C", "8C"), 0)) == "card_not_held"


def test_a_covered_card_is_no_head():
    match = play(table("7H", "6C 8C"), Lay(0, ("8C",), 0))
    assert refusal(match, Lay(0, ("6C",), 0)) == "not_a_head"


def test_only_the_active_player_lays():
    assert refusal(table("7H", "", "8C"), Lay(1, ("8C",), 0)) == "not_your_turn"


def test_an_assist_needs_a_request():
    assert refusal(table("7H", "", "8C"), Assist(1, "8C", 0)) == "no_request"


def test_a_player_asks_once_in_a_turn_and_may_go_on_laying():
    match = play(table("7H", "8C 9C"), Ask(0), Lay(0, ("8C",), 0))
    assert refusal(match, Ask(0)) == "already_asked"


def test_each_other_seat_assists_once_in_a_turn():
    match = play(table("7H", "KC", "8C TC", "9C"), Ask(0), Assist(1, "8C", 0), Assist(2, "9C", 1))
    assert refusal(match, Assist(1, "TC", 2)) == "already_assisted"


def test_nobody_answers_their_own_request():
    assert refusal(play(table("7H", "8C"), Ask(0)), Assist(0, "8C", 0)) == "own_request"


def test_a_request_closes_with_the_turn():
    match = play(table("7H", "", "", "8C"), Ask(0), EndTurn(0))
    assert refusal(match, Assist(2, "8C", 0)) == "no_request"


def test_a_request_invites_every_other_seat_whatever_it_holds():
    match = play(table("7H", "", "8C", "KC"), EndTurn(0), Ask(1))
    assert PARACHUTE.invited(match.state) == (2, 0)
    assert worth_asking(PARACHUTE, match.state) == (2,)


def test_the_table_jams_when_nothing_fits_and_nobody_could_draw():
    match = play(table("7H", "8C KC", "2C"), Lay(0, ("8C",), 0))
    assert view(match).jammed


def test_there_is_no_jam_while_somebody_could_draw():
    match = play(table("7H", "8C KC", "2C", pile="3C"), Lay(0, ("8C",), 0))
    assert refusal(match, Reserve(0, "KC")) == "not_jammed"


def test_there_is_no_jam_while_a_card_in_any_hand_fits():
    match = play(table("7H", "8C KC", "9C"), Lay(0, ("8C",), 0))
    assert refusal(match, Reserve(0, "KC")) == "not_jammed"


def test_a_reserve_starts_a_new_train_and_covers_nothing():
    match = play(table("7H", "8C KC", "QC"), Lay(0, ("8C",), 0), Reserve(0, "KC"))
    assert heads(match) == ["8C", "KC"]
    assert not view(match).jammed


def test_a_crash_can_end_a_round_straight_after_the_deal():
    match = dealt(DECK[32:33] + DECK[:32] + DECK[33:], jam="crash", rounds=1)
    assert match.result == (True, (0, 0, 0), (0, 1, 2))


def test_after_an_idle_lap_a_player_who_can_lay_must():
    match = end_turns(table("7H", "8C KC"), 3)
    assert refusal(match, EndTurn(0)) == "stalling"
    assert play(match, Lay(0, ("8C",), 0), EndTurn(0)).state.turn.seat == 1


def test_after_an_idle_lap_a_player_who_cannot_lay_may_pass():
    assert end_turns(table("7H", "KC", "8C"), 4).state.turn.seat == 1


def test_an_assist_keeps_a_turn_from_being_idle():
    match = play(end_turns(table("7H", "7C", "6C 8C"), 3), Ask(0), Assist(1, "8C", 0))
    assert play(match, EndTurn(0)).state.turn.seat == 1


def test_a_player_sees_only_their_own_hand():
    match = table("7H", "8C", "9C", "TC")
    assert [seat.hand for seat in view(match, 1).seats] == [None, ("9C",), None]
    assert [seat.hand for seat in view(match).seats] == [None, None, None]


def test_open_hands_show_to_spectators_too():
    match = table("7H", "8C", "9C", "TC", hands="open")
    assert [seat.hand for seat in view(match).seats] == [("8C",), ("9C",), ("TC",)]
