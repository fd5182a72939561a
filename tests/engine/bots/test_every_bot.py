"""What holds for every level, in both games, under any options."""

import pickle
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from engine.bots import bot_for, choose_move, rank_moves
from engine.catalog import GAMES
from engine.selfplay import play_match
from engine.sight import LEVELS, sight_of
from tests.engine.bots.asking import SMALL_EFFORT, choice, seats_with_moves
from tests.support.matches import matches_in_play, new_matches, rngs, twin

each_game = pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))


def examples(count):
    return settings(max_examples=count, derandomize=True, deadline=None, database=None)


def some_sight(data, game):
    match = data.draw(matches_in_play(game))
    assume(not match.result.finished)
    return match, sight_of(match, data.draw(st.sampled_from(seats_with_moves(match))))


@each_game
@examples(30)
@given(data=st.data(), rng=rngs)
def test_no_choice_changes_when_only_hidden_cards_do(game, data, rng):
    match, sight = some_sight(data, game)
    other = twin(match, sight.seat, rng)
    assume(other is not None)
    for level in LEVELS:
        assert len({choice(each, level, sight.seat, effort=SMALL_EFFORT) for each in (match, other)}) == 1
    rankings = [
        rank_moves(game.id, sight_of(each, sight.seat), Random(0), SMALL_EFFORT) for each in (match, other)
    ]
    assert rankings[0] == rankings[1]


@each_game
@examples(8)
@given(data=st.data(), seed=st.integers(0, 999))
def test_any_mix_of_levels_finishes_a_match_with_legal_moves(game, data, seed):
    table = data.draw(new_matches(game))
    levels = [LEVELS[-1 - (seat + seed % 2) % len(LEVELS)] for seat in range(table.players)]
    bots = [bot_for(game.id, level, SMALL_EFFORT) for level in levels]
    assert play_match(game, table.options, bots, seed).result.finished


@each_game
@examples(40)
@given(data=st.data(), rng=rngs)
def test_a_bot_keeps_to_the_moves_that_it_is_offered(game, data, rng):
    _, sight = some_sight(data, game)
    offered = rng.sample(sight.legal, rng.randint(1, min(3, len(sight.legal))))
    sent = pickle.loads(pickle.dumps(sight._replace(legal=offered)))
    for level in LEVELS:
        move = choose_move(game.id, level, sent, rng, SMALL_EFFORT)
        assert move in offered or (move is None and sight.may_pass and level == "hard")


@each_game
@examples(30)
@given(data=st.data())
def test_the_ranking_lists_every_move_with_the_hard_bots_own_first(game, data):
    match, sight = some_sight(data, game)
    meaning, rated = rank_moves(game.id, sight, Random(0), SMALL_EFFORT)
    moves, values = zip(*rated, strict=True)
    assert meaning
    assert sorted(moves, key=repr) == sorted([*sight.legal, *[None] * sight.may_pass], key=repr)
    assert list(values) == sorted(values, reverse=True)
    assert moves[0] == choice(match, "hard", sight.seat, effort=SMALL_EFFORT)
