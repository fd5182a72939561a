"""What a choice of a bot's file costs late in a long match, beside what it costs early.

    python -m benchmarks.own_bot [--matches N]

The bot calls `observe` and `move_for`, as a trained policy does, against `random`. A choice's time runs from
the one before it, and so includes the pipe, the engine and the other seat.
"""

import argparse
import json
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from app.features.lab.simulation import LevelBot, plan_simulation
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
LONGEST = {"recycle": "all_cards", "max_hands": "1000"}
WINDOW = 50  # choices at each end of a match


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare a bot's late choices with its early ones.")
    parser.add_argument("--matches", type=int, default=10, help="of 500 choices or more")
    wanted, number = parser.parse_args().matches, 0
    early: list[float] = []
    late: list[float] = []
    events: list[int] = []
    with TemporaryDirectory() as folder:
        path = Path(folder, "bot.py")
        path.write_text(BOT)
        simulation = plan_simulation(
            "battle-lines", [FileBot(str(path)), LevelBot("random")], LONGEST, 0, False
        )
        while len(events) < wanted:
            simulation.play(number := number + 1, simulation.new_match())
            log = list(map(json.loads, Path(f"{path}.log").read_text().splitlines()))
            gaps = [after - before for (before, _), (after, _) in pairwise(log)]
            if len(gaps) >= 10 * WINDOW:
                early.append(median(gaps[:WINDOW]))
                late.append(median(gaps[-WINDOW:]))
                events.append(log[-1][1])
    print(f"A choice takes {median(early) * 1000:.2f} ms at first.")
    print(f"After {median(events):,.0f} events it takes {ratio(late, early)} as long.")


if __name__ == "__main__":
    main()
