"""Whether a review tells good play from bad, and what it costs.

Usage: python -m benchmarks.review [--matches N]
"""

import argparse
import time
from functools import partial
from itertools import permutations
from statistics import fmean, median

from app.server.processes import core_count, worker_pool
from engine.bots import bot_for
from engine.catalog import GAMES
from engine.review import review_match
from engine.selfplay import play_match
from engine.sight import LEVELS, Level

# Every way of seating the levels, so that each has the same company and the same seats.
SEATINGS = {
    game: list(permutations(LEVELS, seats)) for game, seats in (("parachute", 4), ("battle-lines", 2))
}


def reviewed(game_id: str, levels: tuple[Level, ...], seed: int) -> tuple[dict[Level, float], float]:
    """What each level lost, and the review's seconds of CPU."""
    game = GAMES[game_id]
    match = play_match(game, game.options.read({}), [bot_for(game_id, level) for level in levels], seed)
    began = time.process_time()
    review = review_match(match)
    return dict(zip(levels, (seat.lost for seat in review.seats), strict=True)), time.process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=120, help="for each pair of levels")
    matches = parser.parse_args().matches
    with worker_pool(core_count()) as pool:
        for game_id, seatings in SEATINGS.items():
            pairs = len(seatings) // sum({"random", "hard"} <= set(each) for each in seatings)
            tables = [seatings[number % len(seatings)] for number in range(matches * pairs)]
            losses, seconds = zip(
                *pool.map(partial(reviewed, game_id), tables, range(len(tables))), strict=True
            )
            means = {level: fmean(each[level] for each in losses if level in each) for level in LEVELS}
            ordered = [each["random"] > each["hard"] for each in losses if {"random", "hard"} <= each.keys()]
            print(game_id, "lost a match:", ", ".join(f"{level} {mean:.3f}" for level, mean in means.items()))
            print(f"  random lost more than hard in {sum(ordered)} of {len(ordered)}")
            print(f"  seconds of CPU: median {median(seconds):.2f}, most {max(seconds):.2f}", flush=True)


if __name__ == "__main__":
    main()
