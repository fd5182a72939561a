"""How right the outlook is, over every position of matches between bots that it was not fitted to.

Usage: python -m benchmarks.outlook [--matches N] [--level LEVEL] [--plot FILE]
"""

import argparse
from functools import partial
from math import exp, sqrt
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure

from app.server.processes import core_count, worker_pool
from engine.bots import bot_for
from engine.catalog import GAMES
from engine.outlook import OutlookReader, is_telling
from engine.selfplay import play_match
from engine.sight import LEVELS, Level


class Case(NamedTuple):
    name: str
    game: str
    players: int
    options: dict[str, Any]
    share: float  # of the matches asked for


PLAIN = Case("Plain", "battle-lines", 2, {}, 1)
CASES = (
    PLAIN,
    *(
        Case(each.label, "battle-lines", 2, dict(each.options), 0.5)
        for each in GAMES["battle-lines"].presets[1:]
    ),
    *(
        Case(f"{players} players, {deal} dealt", "parachute", players, {"rounds": 1, "deal": deal}, 0.03)
        for deal in ("five", "all")
        for players in GAMES["parachute"].players
    ),
    *(
        Case(f"{each.label}, 4 players", "parachute", 4, {**each.options, "rounds": 1}, 0.06)
        for each in GAMES["parachute"].presets[1:]
    ),
    Case("Three, a jam crashes", "parachute", 3, {"rounds": 1, "jam": "crash"}, 0.2),
)


def guess_from_the_score(scores: tuple[int, ...]) -> float:
    return 1 / (1 + exp(-1.2 * (scores[0] - scores[1]) / sqrt(max(1, 52 - sum(scores)))))


def forecasts(case: Case, level: Level, seed: int) -> list[tuple[float, float, float]]:
    """For each position before the end: the outlook, a guess from the score alone, and what happened."""
    game = GAMES[case.game]
    options, is_duel = game.options.read(case.options), case.game == "battle-lines"
    match = play_match(game, options, [bot_for(game.id, level)] * case.players, f"benchmark {seed}")
    winners = match.result.winners
    outcome = (0 in winners) / len(winners) if is_duel else match.state.rounds[0].base
    reader, state, rows = OutlookReader(game.id, options, case.players), game.start(options, case.players), []
    for entry, outlook in zip(match.log[:-1], reader.outlooks(match.log), strict=False):
        state = game.apply(state, entry)[0]
        rows.append((outlook, guess_from_the_score(game.result(state).scores) if is_duel else 0, outcome))
    return rows


def calibration(outlooks: Any, outcomes: Any) -> Any:
    """For each tenth of the range that has any positions: the mean outlook, and the mean outcome."""
    tenths = np.minimum(outlooks * 10, 9).astype(int)
    return np.array(
        [(outlooks[tenths == each].mean(), outcomes[tenths == each].mean()) for each in np.unique(tenths)]
    )


def plot(points: Any, path: Path) -> None:
    figure = Figure(figsize=(4, 4), layout="constrained")
    axes = figure.subplots()
    axes.fill_between([0, 100], [-5, 95], [5, 105], color="#dde5ee", label="within 5 points")
    axes.plot(*(100 * points.T), "o-", color="#24458f", label="each tenth")
    axes.set(xlim=(0, 100), ylim=(0, 100), xlabel="Outlook, %", ylabel="Won, %")
    axes.legend()
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=2000)
    parser.add_argument("--level", choices=LEVELS, default="normal")
    parser.add_argument("--only", default="", help="run just the cases with this in their names")
    parser.add_argument("--plot", type=Path)
    arguments = parser.parse_args()
    with worker_pool(core_count()) as pool:
        for case in (each for each in CASES if arguments.only in each.name):
            seeds = range(round(arguments.matches * case.share))
            matches = pool.map(partial(forecasts, case, arguments.level), seeds, chunksize=20)
            outlooks, guesses, outcomes = np.array([row for rows in matches for row in rows]).T
            error, heading = np.mean((outlooks - outcomes) ** 2), f"{case.name}, {len(seeds)} matches:"
            if case.game == "parachute":
                shown = is_telling(case.game, GAMES[case.game].options.read(case.options), case.players)
                print(
                    f"{heading} RMS error {sqrt(error):.1f}, guessing the mean {outcomes.std():.1f}",
                    "" if shown else "(not shown)",
                )
                continue
            points = calibration(outlooks, outcomes)
            print(
                f"{heading} Brier {error:.4f}, by the score alone {np.mean((guesses - outcomes) ** 2):.4f},",
                f"worst tenth {100 * np.abs(points[:, 0] - points[:, 1]).max():.1f} points off",
            )
            if case is PLAIN and arguments.plot:
                plot(points, arguments.plot)


if __name__ == "__main__":
    main()
