"""Parachute's bots at a table that talks."""

from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.bots import choose_move, remark_with
from engine.catalog import GAMES
from engine.match import Match
from engine.parachute.moves import Ask, EndTurn, Lay
from engine.parachute.ranks import LADDER
from engine.sight import sight_of
from engine.talk import Remark
from tests.support.deals import parachute_deal
from tests.support.matches import matches_in_play

GAME = GAMES["parachute"]


def dealt(*hands):
    match = Match(GAME, GAME.options.read({}), 3)
    match.apply(GAME.read_entry(parachute_deal("7H", *hands)))
    return match


def heads_after_its_lays(match, level, talk):
    while isinstance(
        move := choose_move("parachute", level, sight_of(match, 0)._replace(talk=talk), Random(1)), Lay
    ):
        match.apply(move)
    return [head.card[0] for head in match.state.heads]


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize("rank", ["6", "8"])
def test_of_two_equal_plans_a_bot_takes_the_one_that_grants_a_wish(level, rank):
    match = dealt("6C 8C 2C QC QD", "", "")
    assert heads_after_its_lays(match, level, (Remark(1, "want", rank=rank),)) == [rank]


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_but_not_at_the_cost_of_a_card_or_a_head(level):
    for hand, heads in (("6C 8C 9C 2C QD", ["9"]), ("6C 8C 8D 2C QD", ["8", "8"])):
        assert heads_after_its_lays(dealt(hand, "", ""), level, (Remark(1, "want", rank="6"),)) == heads


@settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(matches_in_play(GAME), st.sampled_from(LADDER), st.integers(0, 99))
def test_an_easy_bot_is_deaf_and_a_normal_one_stays_legal(match, rank, seed):
    for seat in range(match.players):
        sight = sight_of(match, seat)
        told = sight._replace(talk=(Remark((seat + 1) % match.players, "want", rank=rank),))
        deaf, listening = (choose_move("parachute", "easy", each, Random(seed)) for each in (sight, told))
        assert deaf == listening
        assert choose_move("parachute", "normal", told, Random(seed)) in (sight.legal or [None])


def test_a_bot_wishes_as_it_asks_for_the_head_that_frees_most_and_does_not_repeat_itself():
    sight = sight_of(dealt("9C 9D TC 2C KD", "", ""), 0)
    wish = remark_with("parachute", "normal", sight, Ask(0))
    assert wish == Remark(0, "want", rank="8")
    assert remark_with("parachute", "normal", sight._replace(talk=(wish,)), Ask(0)) is None
    assert remark_with("parachute", "normal", sight, EndTurn(0)) is None
    assert remark_with("parachute", "easy", sight, Ask(0)) is None
