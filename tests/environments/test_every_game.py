"""What each environment promises, over random options, sizes of table and play."""

import json
from collections import Counter
from itertools import islice

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from app.environments import move_for, observe
from engine.catalog import GAMES
from engine.record import read_record
from tests.support.environments import allowed, as_lists, env_at, env_like, random_turns
from tests.support.matches import matches_in_play, new_matches, rngs, twin

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def examples(count):
    """So many in `make test`, and ten times as many in `make soak`."""

    def decorate(test):
        @pytest.mark.parametrize("times", [1, pytest.param(10, marks=pytest.mark.soak)])
        def sized(game, times):
            @settings(
                max_examples=count * times,
                derandomize=True,
                deadline=None,
                database=None,
                suppress_health_check=[HealthCheck.too_slow],
            )
            @given(data=st.data(), rng=rngs)
            def run(data, rng):
                test(game, data, rng)

            run()

        return sized

    return decorate


def new_table(game, data, rng):
    table = env_like(data.draw(new_matches(game)))
    table.reset(seed=rng.getrandbits(32))
    return table


@examples(20)
def test_rewards_sum_to_the_result_of_a_record_that_replays(game, data, rng):
    table, totals = new_table(game, data, rng), Counter()
    for agent in table.agent_iter():
        observation, reward, terminated, truncated, _ = table.last()
        assert not truncated
        assert 0 <= observation["observation"].min() <= observation["observation"].max() <= 1
        totals[agent] += reward
        table.step(None if terminated else rng.choice(allowed(observation)))
    result = read_record(json.loads(json.dumps(table.unwrapped.record()))).replay().result
    outcomes = {(0,): (1, -1), (1,): (-1, 1), (0, 1): (0, 0)}
    assert result.finished
    expected = result.scores if game.id == "parachute" else outcomes[result.winners]
    assert tuple(totals[agent] for agent in table.possible_agents) == expected


@examples(10)
def test_the_functions_on_a_bots_state_agree_with_the_environment(game, data, rng):
    table, events = new_table(game, data, rng), {}
    for agent in table.agent_iter(60):
        observation, _, terminated, _, _ = table.last()
        if terminated:
            break
        state = json.loads(json.dumps(table.bot_state(agent)))
        if rng.random() < 0.8:  # as in a bot's process, where one list grows
            known = events.setdefault(agent, [])
            known += state["events"][len(known) :]
            state["events"] = known
        action, log = rng.choice(allowed(observation)), table.record()["log"]
        table.step(action)
        made = table.record()["log"][len(log) : len(log) + 1]
        if state["legal"]:
            assert as_lists(observe(state)) == as_lists(observation)
            assert [move_for(state, action)] == (made or [None])
            assert all(move in state["legal"] for move in made)
        else:
            assert (len(allowed(observation)), made) == (1, [])


def without_suits(move, view):
    """What is left of a move of Parachute once suits and places are set aside."""
    if "spread" not in view:
        return str(move)
    ranks = [card[0] for card in move.get("cards", [move.get("card", " ")])]
    return move["move"], *ranks, view["spread"][move["on"]]["card"][0] if "on" in move else None


@examples(10)
def test_every_legal_move_has_one_action_and_only_the_selected_agent_has_any(game, data, rng):
    table = new_table(game, data, rng)
    for agent, observation in islice(random_turns(table), 0, 120, 3):
        state = table.bot_state(agent)
        moves = filter(None, (move_for(state, action) for action in allowed(observation) if state["legal"]))
        offered = Counter(without_suits(move, state["view"]) for move in moves)
        assert offered == dict.fromkeys((without_suits(move, state["view"]) for move in state["legal"]), 1)
        assert [each for each in table.agents if allowed(table.observe(each))] == [agent]


@examples(40)
def test_matches_that_differ_only_in_cards_that_a_seat_has_not_seen_look_the_same_to_it(game, data, rng):
    match = data.draw(matches_in_play(game))
    seat = rng.randrange(match.players)
    assume(not match.result.finished)
    assume(other := twin(match, seat, rng))

    def shown(table):
        """At this point, and as each helper passes."""
        agent, seen = f"player_{seat}", []
        while True:
            picture = table.render() if table.agent_selection == agent else None
            seen.append((table.agent_selection, as_lists(table.observe(agent)), picture, table.infos))
            if int(table.agent_selection[-1]) in game.awaited(match.state):
                return seen
            table.step(allowed(table.last()[0])[-1])

    assert shown(env_at(other, render_mode="ansi")) == shown(env_at(match, render_mode="ansi"))
