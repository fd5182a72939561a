"""What PettingZoo asks of an environment, and what its classic card games do."""

import copy
import pickle
import subprocess
import sys
from itertools import islice

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.utils import wrappers

from app.environments import env
from engine.catalog import GAMES
from engine.record import read_record
from tests.support.environments import PRESETS, allowed, as_lists, random_turns


# PettingZoo exempts its own games from these by name: a dictionary with a mask, and no action at the end.
@pytest.mark.filterwarnings(
    "error",
    "ignore:Observation space for each agent probably should be",
    "ignore:Observation is not a NumPy array",
    "ignore:Action mask numpy array is all zeros",
)
@pytest.mark.parametrize("preset", PRESETS)
def test_pettingzoos_own_tests_pass(preset):
    game, options = PRESETS[preset]
    api_test(env(game, **options), num_cycles=1000)
    seed_test(lambda: env(game, **options), num_cycles=50)


@pytest.mark.parametrize("game", GAMES)
def test_pettingzoos_test_of_rendering_passes(game, capsys):
    render_test(lambda render_mode: env(game, render_mode=render_mode))
    assert "As player_0 sees it:" in capsys.readouterr().out


def test_a_seed_settles_this_deal_and_the_next_whatever_is_played():
    def deals(seed, steps):
        table = env("parachute")
        table.reset(seed=seed)
        first = table.record()["log"][0]
        list(islice(random_turns(table), steps))
        table.reset()
        return first, table.record()["log"][0]

    assert deals(1, steps=0) == deals(np.int64(1), steps=1000)
    assert len({str(deal) for deal in (*deals(1, 0), *deals(2, 0), *deals(None, 0), *deals(None, 0))}) == 8


@pytest.mark.parametrize("game", GAMES)
def test_an_illegal_action_ends_the_episode_as_pettingzoos_wrapper_ends_it(game):
    def ending(table):
        table.reset(seed=1)
        for _ in range(3):
            table.step(allowed(table.last()[0])[0])
        offender, before = table.agent_selection, table.unwrapped.record()
        table.step(int(table.last()[0]["action_mask"].argmin()))
        assert (table.rewards[offender], table.unwrapped.record()) == (-1, before)
        told = []
        for agent in table.agent_iter():
            told.append((agent, *table.last(observe=False)))
            table.step(None)
        return told

    ours = ending(env(game))
    assert ours == ending(wrappers.TerminateIllegalWrapper(env(game), illegal_reward=-1))
    assert len(ours) == len(env(game).possible_agents)


@pytest.mark.parametrize("action", [-1, 74, 1.0, None, "0", np.array([0])])
def test_what_is_no_action_is_refused_and_changes_nothing(action):
    table = env("battle-lines")
    table.reset(seed=0)
    with pytest.raises(AssertionError, match="is not in the action space"):
        table.step(action)
    table.step(np.array(allowed(table.last()[0])[0]))
    assert len(table.record()["log"]) == 2


def test_it_must_be_reset_first_and_a_step_after_the_end_changes_nothing():
    table = env("battle-lines", render_mode="ansi")
    for use in (
        table.render,
        table.record,
        table.agent_iter,
        lambda: table.step(0),
        lambda: table.observe("player_0"),
    ):
        with pytest.raises(AssertionError, match=r"reset\(\) needs to be called"):
            use()
    table.reset(seed=0)
    list(random_turns(table))
    record = table.record()
    table.step(None)
    assert (table.agents, table.record()) == ([], record)


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))])
@pytest.mark.parametrize("preset", ["battle-lines/everything", "parachute/standard"])
def test_a_copy_plays_on_alike_and_apart(preset, copied):
    game, options = PRESETS[preset]
    table = env(game, **options)
    table.reset(seed=0)
    list(islice(random_turns(table), 9))
    tables = [copied(table), table]
    one, other = ([as_lists(seen) for _, seen in islice(random_turns(each), 99)] for each in tables)
    assert one == other


def test_a_match_that_crashes_as_it_is_dealt_is_dealt_again():
    table = env("parachute", np.int64(3), rounds=np.int64(1), jam="crash", wrap=False)
    table.reset(seed=0)
    for _ in range(100):
        table.reset()
        assert allowed(table.last()[0])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"game": "snap"}, 'no game "snap"'),
        ({"game": "parachute", "players": 9}, "needs 3 to 8 players, not 9"),
        ({"game": "battle-lines", "spy": True}, 'no option "spy"'),
        ({"game": "battle-lines", "spies": "yes"}, "spies must be one of false, true"),
        ({"game": "battle-lines", "render_mode": "rgb_array"}, "render_mode must be"),
    ],
)
def test_a_bad_argument_is_a_value_error_that_names_it(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        env(**arguments)


def test_a_record_to_play_on_from_must_fit_and_be_unfinished():
    table = env("battle-lines")
    table.reset(seed=0)
    list(random_turns(table))
    whole = table.record()
    assert read_record(whole).replay().result.finished
    for cause, record in [
        ("match is over", whole),
        ("must be the environment's", whole | {"options": {"spies": True}}),
        ("dealt first", whole | {"log": whole["log"][1:]}),
        ("is a JSON object", "match.json"),
    ]:
        with pytest.raises(ValueError, match=cause):
            table.reset(options={"record": record})


def test_without_the_extra_the_encoding_works_and_an_environment_says_what_to_install():
    code = (
        "import sys; sys.modules.update(gymnasium=None, pettingzoo=None)\n"
        "from app.environments import env, layout\n"
        "print(layout('parachute')['hands'])\n"
        "env('parachute')"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == "slice(0, 104, None)\n"
    assert done.stderr.endswith("pip install -e '.[rl]'\n")
