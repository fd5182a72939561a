"""How strong each level of bot is. Prints the tables of docs/bots.md.

python -m benchmarks.strength [--game GAME] [--scale FACTOR] [--jobs J]
"""

import argparse
from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from statistics import fmean
from time import process_time
from typing import NamedTuple

from scipy import stats

from app.server.batches import in_order, ready_pool
from app.server.processes import core_count
from engine.bots import bot_for
from engine.catalog import GAMES
from engine.entries import Move
from engine.options import Value
from engine.selfplay import play_match
from engine.sight import LEVELS, Level, Sight

SEED = "strength"  # not one that the bots were tuned on
QUICK_ROUNDS = 3000  # of Parachute, for the levels that do not search
EVERY_VARIANT = next(each.options for each in GAMES["battle-lines"].presets if each.id == "everything")


class Sample(NamedTuple):
    score: float
    seconds: float  # of CPU, that the measured level spent
    moves: int


class Timed:
    def __init__(self, game_id: str, level: Level) -> None:
        self._bot = bot_for(game_id, level)
        self.seconds, self.moves = 0.0, 0

    def __call__(self, sight: Sight, rng: Random) -> Move | None:
        began = process_time()
        move = self._bot(sight, rng)
        self.seconds += process_time() - began
        self.moves += move is not None
        return move


@dataclass(frozen=True)
class Duel:
    """A level's share of the points in Battle Lines. A sample is one deal, played from both seats."""

    level: Level
    rival: Level
    deals: int
    options: Mapping[str, Value] = field(default_factory=dict)
    game_id = "battle-lines"
    digits = 3

    @property
    def label(self) -> str:
        return f"against `{self.rival}`{', every variant' if self.options else ''}"

    def play(self, number: int) -> Sample:
        game, bot, rival = (
            GAMES[self.game_id],
            Timed(self.game_id, self.level),
            bot_for(self.game_id, self.rival),
        )
        options, points = game.options.read(self.options), []
        for seat, bots in enumerate([(bot, rival), (rival, bot)]):
            winners = play_match(game, options, bots, f"{SEED}/{number}").result.winners
            points.append((seat in winners) / len(winners))
        return Sample(fmean(points), bot.seconds, bot.moves)


@dataclass(frozen=True)
class Flight:
    """A round of Parachute with one level in every seat: its base, or with shared scoring its whole score."""

    level: Level
    players: int
    deals: int
    shared: bool = False
    game_id = "parachute"
    digits = 1

    @property
    def label(self) -> str:
        return f"{self.players} players, {'shared: whole score' if self.shared else 'base'}"

    def play(self, number: int) -> Sample:
        game, bot = GAMES[self.game_id], Timed(self.game_id, self.level)
        options = game.options.read({"rounds": 1, "scoring": "shared" if self.shared else "courtesy"})
        match = play_match(game, options, [bot] * self.players, f"{SEED}/{number}")
        score = match.result.scores[0] if self.shared else match.state.rounds[0].base
        return Sample(score, bot.seconds, bot.moves)


def _flights(players: int, deals: int, shared: bool = False) -> list[Flight]:
    quick = [Flight(level, players, QUICK_ROUNDS, shared) for level in LEVELS if level != "hard"]
    return [*quick, Flight("hard", players, deals, shared)]


TRIALS: list[Duel | Flight] = [
    Duel("easy", "random", 20_000),
    Duel("normal", "random", 20_000),
    Duel("hard", "random", 6000),
    Duel("normal", "easy", 6000),
    Duel("hard", "easy", 6000),
    Duel("hard", "normal", 2000),
    Duel("easy", "random", 200, options=EVERY_VARIANT),
    Duel("normal", "easy", 200, options=EVERY_VARIANT),
    Duel("hard", "normal", 30, options=EVERY_VARIANT),
    *_flights(3, 1200),
    *_flights(4, 400),
    *_flights(5, 300),
    *_flights(8, 200),
    *_flights(4, 150, shared=True),
]


def measure(trial: Duel | Flight, scale: float, jobs: int) -> list[str]:
    deals = max(2, round(trial.deals * scale))
    with ready_pool(jobs, trial.play) as pool:
        scores, seconds, moves = zip(*in_order(trial.play, deals, pool, jobs), strict=True)
    mean = fmean(scores)
    low, high = stats.ttest_1samp(scores, 0).confidence_interval(0.95)
    figure = "{:.{n}f} ({:.{n}f} to {:.{n}f})".format(mean, low, high, n=trial.digits)
    cost = f"{1000 * sum(seconds) / sum(moves):.2f}"
    return [trial.label, f"`{trial.level}`", figure, f"{deals:,}", cost]


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure how strong each level of bot is.")
    parser.add_argument("--game", choices=list(GAMES), help="only this game")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the number of deals")
    parser.add_argument("--jobs", type=int, default=core_count())
    arguments = parser.parse_args()
    for game_id in [arguments.game] if arguments.game else GAMES:
        print(f"\n| {GAMES[game_id].title} | Level | Mean (95% interval) | Deals | CPU a move, ms |")
        print("|---|---|---|--:|--:|")
        for trial in TRIALS:
            if trial.game_id == game_id:
                print(f"| {' | '.join(measure(trial, arguments.scale, arguments.jobs))} |", flush=True)


if __name__ == "__main__":
    main()
