"""Random steps a second, with observations, beside two of PettingZoo's own card games.

    pip install -e '.[rl,bench]'
    pip install --no-deps --target .venv/peers pettingzoo==1.26.1
    PYTHONPATH=.venv/peers python -m benchmarks.environments [--repeats N] [--seconds S]

That release is PettingZoo's last with gin rummy. With a later one, gin rummy is left out. Each environment
is as its `env()` makes it, and all go through the same loop. They are different games, so PettingZoo's are
baselines and not rivals. The contenders take turns, and each ratio is the median of those within a turn.
"""

import argparse
from importlib import import_module
from importlib.util import find_spec
from random import Random
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

import pettingzoo

from app.environments import env
from benchmarks.engine_speed import ratio
from engine.catalog import GAMES

PEERS = ("leduc_holdem", "gin_rummy")


class Speed(NamedTuple):
    steps: float  # a second
    forced: float  # the share of them that had only one action


def speed_of(table: Any, seconds: float) -> Speed:
    """Whole matches. Resets and the steps that retire an agent take time, but are not counted."""
    rng, steps, forced = Random(0), 0, 0
    table.reset(seed=0)
    began = perf_counter()
    while (taken := perf_counter() - began) < seconds:
        for _ in table.agent_iter():
            observation, _, terminated, truncated, _ = table.last()
            if terminated or truncated:
                table.step(None)
            else:
                actions = observation["action_mask"].nonzero()[0].tolist()
                table.step(rng.choice(actions))
                steps, forced = steps + 1, forced + (len(actions) == 1)
        table.reset()
    return Speed(steps / taken, forced / steps)


def our_tables() -> dict[str, Any]:
    every_variant = next(preset for preset in GAMES["battle-lines"].presets if preset.id == "everything")
    return {
        "Battle Lines": env("battle-lines"),
        "Battle Lines, every variant": env("battle-lines", None, render_mode=None, **every_variant.options),
        "Parachute, 4 players": env("parachute", 4),
        "Parachute, 8 players": env("parachute", 8),
    }


def peer_tables() -> dict[str, Any]:
    modules = {f"`{name}`": f"pettingzoo.classic.rlcard_envs.{name}" for name in PEERS}
    return {name: import_module(module).env() for name, module in modules.items() if find_spec(module)}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the environments' speed beside PettingZoo's own.")
    parser.add_argument("--repeats", type=int, default=31)
    parser.add_argument("--seconds", type=float, default=0.3, help="the length of each run")
    arguments = parser.parse_args()

    peers = peer_tables()
    tables = our_tables() | peers
    runs: dict[str, list[Speed]] = {name: [] for name in tables}
    for _ in range(arguments.repeats):
        for name, table in tables.items():
            runs[name].append(speed_of(table, arguments.seconds))
    speeds = {name: [run.steps for run in each] for name, each in runs.items()}

    print(f"With PettingZoo {pettingzoo.__version__}:\n")
    print(f"| Game | Steps a second | Forced | {' | '.join(f'Over {peer}' for peer in peers)} |")
    print("|---|--:|--:|" + "---|" * len(peers))
    for name, each in speeds.items():
        ratios = ["" if name in peers else ratio(each, speeds[peer]) for peer in peers]
        forced = median(run.forced for run in runs[name])
        print(f"| {name} | {median(each):,.0f} | {forced:.0%} | {' | '.join(ratios)} |")


if __name__ == "__main__":
    main()
