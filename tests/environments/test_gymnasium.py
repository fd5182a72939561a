"""One seat, with Cardtable's bots in the others."""

import json
from random import Random

import gymnasium
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

from app.environments import gym_env, observe
from engine.bots import bot_for
from engine.match import Match
from engine.record import read_record
from engine.sight import sight_of
from tests.support.environments import PRESETS, allowed, as_lists


def play_out(table, seed):
    """The sum of the rewards, and the seat."""
    (observation, info), rng, total, terminated = table.reset(seed=seed), Random(seed), 0, False
    while not terminated:
        assert table.action_masks().tolist() == observation["action_mask"].tolist()
        assert allowed(observation) not in ([], [145])  # it is not asked only to pass
        observation, reward, terminated, truncated, _ = table.step(rng.choice(allowed(observation)))
        assert not truncated
        total += reward
    return total, info["seat"]


# The checker picks actions without the mask.
@pytest.mark.filterwarnings("error", "ignore:.*action mask does not allow")
@pytest.mark.parametrize("preset", PRESETS)
def test_gymnasiums_own_checker_passes(preset):
    game, options = PRESETS[preset]
    check_env(gym_env(game, bots="easy", **options))


@pytest.mark.parametrize(
    "options", [{"scoring": "shared", "holding_cost": 2}, {"jam": "crash", "wrap": False}]
)
def test_rewards_sum_to_the_seats_score_and_the_seat_is_drawn_anew(options):
    table, seats = gym_env("parachute", 3, bots="easy", rounds=1, **options), set()
    for seed in range(12):
        total, seat = play_out(table, seed)
        result = read_record(table.record()).replay().result
        assert (result.finished, result.scores[seat]) == (True, total)
        seats.add(seat)
    assert seats == {0, 1, 2}


def test_the_bots_sit_as_listed_from_the_agents_left():
    table = gym_env("parachute", 3, bots=["random", "easy"], seat=1, rounds=1)
    play_out(table, seed=0)
    whole = read_record(table.record()).replay()
    match, easy, unlike_easy = Match(whole.game, whole.options, 3), bot_for("parachute", "easy"), set()
    for entry in whole.log:
        if match.log and type(easy(sight_of(match, entry.seat), Random(0))) is not type(entry):
            unlike_easy.add(entry.seat)
        match.apply(entry)
    assert unlike_easy == {1, 2}


def test_a_seed_gives_the_same_match_and_the_reward_is_its_outcome():
    tables = [gym_env("battle-lines", seat=1, spies=True) for _ in range(2)]
    assert play_out(tables[0], seed=5) == play_out(tables[1], seed=5)
    assert tables[0].record() == tables[1].record()
    for seed in range(4):
        total, _ = play_out(tables[0], seed)
        assert (
            total == {(0,): -1, (0, 1): 0, (1,): 1}[read_record(tables[0].record()).replay().result.winners]
        )


def test_its_bot_state_gives_its_observation():
    table = gym_env("battle-lines")
    observation, _ = table.reset(seed=0)
    assert as_lists(observe(json.loads(json.dumps(table.bot_state())))) == as_lists(observation)


def test_an_illegal_action_loses_and_then_it_must_be_reset():
    table = gym_env("battle-lines")
    with pytest.raises(ResetNeeded):
        table.step(0)
    table.reset(seed=0)
    with pytest.warns(UserWarning, match="action mask does not allow"):
        assert table.step(72)[1:4] == (-1, True, False)
    with pytest.raises(ResetNeeded):
        table.step(0)


def test_gymnasium_can_make_a_vector_of_them():
    tables = gymnasium.make_vec(gym_env("parachute", 5, bots="easy", deal="all").spec, num_envs=3)
    observations, _ = tables.reset(seed=0)
    _, _, terminated, _, _ = tables.step(observations["action_mask"].argmax(axis=1))
    assert terminated.tolist() == [False] * 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"bots": "bot.py"}, "The levels are"),
        ({"bots": ["easy"]}, "a list of 3"),
        ({"seat": 4}, "from 0 to 3"),
    ],
)
def test_a_bad_argument_is_a_value_error_that_names_it(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        gym_env("parachute", **arguments)
