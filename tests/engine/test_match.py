from random import Random

import pytest

from engine.battle_lines.moves import Arrange, Shuffle, Spy
from engine.cards import DECK
from engine.match import Match
from engine.parachute.moves import Ask, Assist, Deal, EndTurn, Lay
from engine.parachute.options import Options
from engine.refusals import IllegalMove, Refusal
from tests.engine.battle_lines.tables import facing, new_match
from tests.engine.parachute.tables import PARACHUTE, dealt, table
from tests.engine.playing import play
from tests.support.matches import play_randomly


def stale(match, seat, seq):
    """Why a move chosen at that seq is stale, or None if it is fresh."""
    try:
        match.require_fresh(seat, seq)
    except Refusal as refusal:
        return f"{refusal.code}: {refusal.message}"
    return None


def test_a_move_from_beyond_the_log_is_stale():
    assert stale(dealt(), 0, seq=1) is None
    assert stale(dealt(), 0, seq=2).startswith("stale_move: That move is ahead")


def test_a_double_click_plays_once():
    assert stale(play(dealt(), Ask(0)), 0, seq=1).startswith("stale_move: You have already moved")


def test_a_move_from_an_earlier_turn_is_stale():
    assert stale(play(dealt(), EndTurn(0)), 1, seq=1).startswith("stale_move: Too late")


def test_a_move_from_an_earlier_round_is_stale():
    match = play(table("7H", "8C"), Lay(0, ("8C",), 0), Deal(DECK))
    assert stale(match, 1, seq=1).startswith("stale_move: Too late")


def test_two_players_can_assist_at_the_same_moment():
    match = play(table("7H", "KC", "8C", "9C"), Ask(0), Assist(1, "8C", 0))
    assert stale(match, 2, seq=2) is None


def test_two_players_can_arrange_at_the_same_moment():
    match = play(play_randomly(new_match(line="free"), Random(1), moves=0), Arrange(0, ()))
    assert stale(match, 1, seq=1) is None


def test_planning_changes_nothing_until_a_step_is_taken():
    match = table("7H", "8C")
    before = match.state
    steps = match.plan(Lay(0, ("8C",), 0), Random(1))
    assert [type(step.entry) for step in steps] == [Lay, Deal]
    assert (match.state, match.seq) == (before, 1)


def test_set_deals_are_used_in_order_while_they_last():
    # Nothing in the hands fits the centre of either, so each round crashes as it is dealt.
    deals = [Deal(DECK[at : at + 1] + DECK[:at] + DECK[at + 1 :]) for at in (32, 33)]
    match = Match(PARACHUTE, Options(jam="crash"), 3)
    *set_deals, shuffled = [step.entry for step in match.plan(None, Random(1), deals)]
    assert set_deals == deals
    assert shuffled not in deals


def test_a_set_deal_that_was_played_is_not_dealt_again():
    deals = [Deal(DECK), Deal(DECK[::-1])]
    assert table("7H", "8C").plan(Lay(0, ("8C",), 0), Random(1), deals)[-1].entry == deals[1]


def test_a_set_deal_must_fit_the_seats():
    with pytest.raises(IllegalMove, match="104 cards"):
        Match(PARACHUTE, Options(), 6).plan(None, Random(1), [Deal(DECK)])


def test_a_set_deal_never_stands_in_for_a_shuffle():
    rng, match = Random(1), new_match(recycle="all_cards")
    deal = match.game.chance(match.state, rng)
    move = None
    while not any(isinstance(entry, Shuffle) for entry in match.log):
        for step in match.plan(move, rng, [deal, deal]):
            match.advance(step)
        move = match.game.legal_moves(match.state, match.state.actor)[0]
    assert match.log.count(deal) == 1


def test_events_are_told_after_a_seq_and_only_to_their_audience():
    match = play(facing(("JC", "kd"), spies=True), Spy(0, (0,), 0))
    assert [event.kind for _, event in match.events_for(0)] == ["spied", "spy_reported"]
    assert [event.kind for _, event in match.events_for(None)] == ["spied"]
    assert list(match.events_for(0, since=1)) == []
