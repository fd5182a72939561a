"""Playing in an environment."""

from random import Random

from app.environments import env
from engine.catalog import GAMES
from tests.support.matches import record_json

PRESETS = {
    f"{game.id}/{each.id}": (game.id, each.options) for game in GAMES.values() for each in game.presets
}


def allowed(observation):
    return observation["action_mask"].nonzero()[0].tolist()


def as_lists(observation):
    return {key: values.tolist() for key, values in observation.items()}


def random_turns(table, seed=0):
    """Play the episode out, pausing before each live agent acts, with that agent and its observation."""
    rng = Random(seed)
    for agent in table.agent_iter():
        observation, _, terminated, truncated, _ = table.last()
        if terminated or truncated:
            table.step(None)
        else:
            yield agent, observation
            table.step(rng.choice(allowed(observation)))


def env_like(match, **more):
    return env(match.game.id, match.players, **match.game.options.write(match.options), **more)


def env_at(match, **more):
    table = env_like(match, **more)
    table.reset(seed=0, options={"record": record_json(match)})
    return table
