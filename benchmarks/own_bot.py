"""What a choice of a bot's file costs late in a long match, beside what it costs early.

    python -m benchmarks.own_bot [--matches N]

The bot calls `observe` and `move_for`, as a trained policy does, against `random`. A choice's time runs from
the one before it, and so includes the pipe, the engine and the other seats.
"""

import argparse
import json
from itertools import count, pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from app.features.lab.simulation import LevelBot, Player, plan_simulation
from app.own_bots.simulated import FileBot
from benchmarks.engine_speed import ratio

BOT = """
import random, time
from app.environments import move_for, observe
log = open(__file__ + ".log", "w", buffering=1)
def choose(state):
    print([time.perf_counter(), len(state["events"])], file=log)
    return move_for(state, random.choice(observe(state)["action_mask"].nonzero()[0]))
"""
# Each game's longest match, and its seats.
LONGEST = {
    "battle-lines": ({"recycle": "all_cards", "max_hands": "1000"}, 2),
    "parachute": ({"rounds": "20"}, 4),
}
FEWEST_CHOICES = 400


def row_of(game: str, path: Path, matches: int) -> str:
    options, seats = LONGEST[game]
    players: list[Player] = [FileBot(str(path)), *[LevelBot("random")] * (seats - 1)]
    simulation, numbers = plan_simulation(game, players, options, 0, with_records=False), count()
    early: list[float] = []
    late: list[float] = []
    events: list[int] = []
    while len(events) < matches:
        simulation.play(next(numbers), simulation.new_match())
        log = list(map(json.loads, Path(f"{path}.log").read_text().splitlines()))
        gaps = [after - before for (before, _), (after, _) in pairwise(log)]
        if len(gaps) >= FEWEST_CHOICES:
            early.append(median(gaps[: len(gaps) // 10]))
            late.append(median(gaps[-len(gaps) // 10 :]))
            events.append(log[-1][1])
    return f"| `{game}` | {median(events):,.0f} | {median(early) * 1000:.2f} | {ratio(late, early)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare a bot's late choices with its early ones.")
    parser.add_argument("--matches", type=int, default=15, help="long ones, of each game")
    matches = parser.parse_args().matches
    print("| Game | Events at the end | A choice in the first tenth, ms | The last tenth over the first |")
    print("|---|--:|--:|---|")
    with TemporaryDirectory() as folder:
        path = Path(folder, "bot.py")
        path.write_text(BOT)
        for game in LONGEST:
            print(row_of(game, path, matches))


if __name__ == "__main__":
    main()
