import pickle
from random import Random
from statistics import fmean

import pytest
from hypothesis import given, settings

from engine.catalog import GAMES
from engine.entries import Move
from engine.match import Match
from engine.outlook import OutlookReader, Stretch, read_stretches
from engine.take_backs import RevocableMatch, TakeBack
from tests.support.deals import EVERYONE_FITS
from tests.support.matches import matches_in_play, rngs, twin
from tests.support.records import EVERY_VARIANT, played

each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def outlooks(match):
    return list(OutlookReader(match.game.id, match.options, match.players).outlooks(match.log))


@each_game
def test_under_any_options_it_is_in_range_and_blind_to_hidden_cards(game):
    compared = []

    @settings(max_examples=60, derandomize=True, deadline=None)
    @given(matches_in_play(game), rngs)
    def compare(match, rng):
        seen = outlooks(match)
        assert all(0 <= each <= (100 if game.id == "parachute" else 1) for each in seen)
        if other := twin(match, None, rng):
            assert outlooks(other) == seen
            compared.append(other)

    compare()
    assert len(compared) > 20


@pytest.mark.parametrize("options", [{}, EVERY_VARIANT, {"symmetric": True}])
def test_a_duel_that_is_played_out_is_certain(options):
    for seed in range(12):
        match = played("battle-lines", seed=seed, **options)
        assert outlooks(match)[-1] == {(0,): 1, (1,): 0, (0, 1): 0.5}[tuple(match.result.winners)]


def test_a_round_that_is_over_is_at_its_base():
    for seed in range(5):
        match = played("parachute", seed=seed, rounds=1)
        assert outlooks(match)[-1] == match.state.rounds[0].base


def test_it_favours_those_who_go_on_to_win():
    matches = [played("battle-lines", seed=seed) for seed in range(60)]
    halfway = {winner: [] for winner in ((0,), (1,), (0, 1))}
    for match in matches:
        halfway[tuple(match.result.winners)].append(outlooks(match)[match.seq // 2])
    assert fmean(halfway[0,]) > 0.65
    assert fmean(halfway[1,]) < 0.35


def test_a_take_back_brings_back_the_outlook_from_before():
    game = GAMES["parachute"]
    match = RevocableMatch(game, game.options.read({}), 3)
    match.apply(game.read_entry(EVERYONE_FITS))
    match.apply(game.read_entry({"seat": 0, "move": "lay", "cards": ["8C"], "on": 0}))
    match.apply(TakeBack(0))
    dealt, laid, taken_back = outlooks(match)
    assert dealt == taken_back != laid


@each_game
def test_reading_in_stretches_or_skipping_gives_the_same_numbers(game):
    match, rng = played(game.id), Random(1)
    whole, kept, seq = outlooks(match), (game.id, match.options, match.players), 0
    while seq < match.seq:
        entries = match.log[seq : seq + rng.randint(1, 9)]
        ((kept, found),) = read_stretches([Stretch(kept, seq, entries, skipping=rng.random() < 0.5)])
        seq += len(entries)
        assert seq in found
        assert found == {length: whole[length - 1] for length in found}
    assert pickle.loads(kept).outlook() == whole[-1]


@each_game
def test_a_match_knows_its_earlier_positions(game):
    whole = played(game.id)
    match, again = (kind(game, whole.options, whole.players) for kind in (RevocableMatch, Match))
    for entry in whole.log:
        match.apply(entry)
    for seq, entry in enumerate(whole.log, 1):
        again.apply(entry)
        assert not isinstance(entry, Move) or match.state_at(seq) == again.state
