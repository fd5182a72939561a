"""Moves a second of `cardtable simulate` with random bots, beside two of OpenSpiel's games.

    pip install -e '.[bench]'
    python -m benchmarks.engine_speed [--repeats N] [--scale FACTOR]

They are different games, so OpenSpiel's are baselines and not rivals. On both sides a move is a player's
action: deals take time but are not counted. The contenders take turns, so that a busy moment slows
neighbours alike, and each ratio is the median of the ratios within a turn.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from random import Random
from statistics import median
from time import perf_counter

DOMINOES, HEARTS = "python_block_dominoes", "hearts"
# About two seconds of play each.
OPEN_SPIEL_GAMES = {DOMINOES: 2500, HEARTS: 6000}
OUR_GAMES = {"parachute": (4, 200), "battle-lines": (2, 3000)}  # seats, and matches for each job


def open_spiel_speed(name: str, games: int) -> float:
    import_module("open_spiel.python.games")  # registers the games that are written in Python
    game, rng, moves = import_module("pyspiel").load_game(name), Random(0), 0
    began = perf_counter()
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                # Both games deal evenly, so the chances need not be weighed.
                state.apply_action(rng.choice(state.chance_outcomes())[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))
                moves += 1
    return moves / (perf_counter() - began)


def simulate_speed(game: str, seats: int, games: int, jobs: int) -> float:
    command = [sys.executable, "-c", "from app.cli import main; main()", "simulate", game, "--json"]
    command += ["--bots", ",".join(["random"] * seats), "--games", str(games * jobs), "--jobs", str(jobs)]
    summary = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return float(summary["moves"] / summary["seconds"])


def ratio(these: list[float], those: list[float]) -> str:
    ratios = [this / that for this, that in zip(these, those, strict=True)]
    return f"{median(ratios):.2f}× ({min(ratios):.2f} to {max(ratios):.2f})"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the engine's speed beside OpenSpiel.")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the length of each run")
    arguments = parser.parse_args()

    def scaled(games: int) -> int:
        return max(1, round(games * arguments.scale))

    contenders: dict[tuple[str, int], Callable[[], float]] = {
        (name, 1): partial(open_spiel_speed, name, scaled(games)) for name, games in OPEN_SPIEL_GAMES.items()
    }
    for name, (seats, games) in OUR_GAMES.items():
        contenders |= {
            (name, jobs): partial(simulate_speed, name, seats, scaled(games), jobs) for jobs in (1, 2)
        }
    speeds: dict[tuple[str, int], list[float]] = {key: [] for key in contenders}
    for _ in range(arguments.repeats):
        for key, contender in contenders.items():
            speeds[key].append(contender())

    print(f"| Game | Moves a second | Against `{DOMINOES}` | Against `{HEARTS}` | Two jobs against one |")
    print("|---|--:|---|---|---|")
    for name in OUR_GAMES:
        one, two = speeds[name, 1], speeds[name, 2]
        ratios = ratio(one, speeds[DOMINOES, 1]), ratio(one, speeds[HEARTS, 1])
        print(f"| `{name}` | {median(one):,.0f} | {' | '.join(ratios)} | {ratio(two, one)} |")
    for name in OPEN_SPIEL_GAMES:
        print(f"| OpenSpiel `{name}` | {median(speeds[name, 1]):,.0f} | | | |")


if __name__ == "__main__":
    main()
