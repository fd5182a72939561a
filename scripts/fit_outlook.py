"""Fits the outlook's weights to matches between `normal` bots, under rules picked at random.

Then it fits them again for what people mostly pick: the presets of Battle Lines, and the tables of Parachute.

Usage: python -m scripts.fit_outlook [battle-lines] [parachute] [presets] [tables]

Run it after changing a game's rules, its `normal` bot or its features, and then `benchmarks.outlook`.
"""

import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from app.server.processes import core_count, worker_pool
from engine.battle_lines.bots.forecast import WinChance
from engine.bots import bot_for
from engine.catalog import GAMES
from engine.match import Match
from engine.parachute.bots.forecast import ExpectedBase, features, kind_of_table
from engine.search.forecast import Features
from engine.selfplay import play_match

ROOT = Path(__file__).resolve().parent.parent
POSITIONS_A_MATCH = 24
RIDGE = 1e-5
CLEARLY_BETTER = 0.9  # of the error of the plain guess
COUNTS = ("turns", "turns_without_a_jam", "jams")  # the other models give chances


class Sample(NamedTuple):
    model: str
    features: Features
    outcome: float


def _played(game_id: str, wanted: dict[str, Any], players: int, seed: int) -> Match:
    game = GAMES[game_id]
    return play_match(game, game.options.read(wanted), [bot_for(game_id, "normal")] * players, f"fit {seed}")


def _any_rules(game_id: str, rng: Random) -> dict[str, Any]:
    return {option.name: rng.choice(option.values) for option in GAMES[game_id].options}


def _positions(match: Match, rng: Random, follow: Callable[[Any], None]) -> Iterator[Any]:
    """A spectator's view of some of the positions before the last."""
    state, chosen = match.game.start(match.options, match.players), POSITIONS_A_MATCH / match.seq
    for entry in match.log[:-1]:
        state, events = match.game.apply(state, entry)
        for event in events:
            if event.visible_to(None):
                follow(event)
        if rng.random() < chosen:
            yield match.game.view(state, None)


def battle_lines(seed: int) -> list[Sample]:
    rng, wanted = Random(seed), {}
    if seed % 2:
        wanted = _any_rules("battle-lines", rng) | {"max_hands": rng.choice((5, 8, 12, 12, 20, 30))}
    match = _played("battle-lines", wanted, 2, seed)
    return _duel_samples(match, match.options.recycle, rng)


def presets(seed: int) -> list[Sample]:
    """But for the plain game, which is half of what the general weights are fitted to."""
    others = GAMES["battle-lines"].presets[1:]
    preset = others[seed % len(others)]
    return _duel_samples(_played("battle-lines", dict(preset.options), 2, seed), preset.id, Random(seed))


def _duel_samples(match: Match, model: str, rng: Random) -> list[Sample]:
    forecaster, won = WinChance(match.options), (0 in match.result.winners) / len(match.result.winners)
    views = _positions(match, rng, forecaster.follow)
    return [Sample(model, forecaster.features(view), won) for view in views]


def parachute(seed: int) -> list[Sample]:
    rng = Random(seed)
    wanted = (_any_rules("parachute", rng) if seed % 2 else {}) | {"rounds": 1, "jam": "reserve"}
    match = _played("parachute", wanted, rng.choice((3, 3, 4, 4, 5, 6, 7, 8)), seed)
    samples = []
    for view in _positions(match, rng, lambda _: None):
        described, turns = features(view), match.state.turn.number - view.turn.number
        jams = match.state.reserves - view.reserves - view.jammed
        samples += [Sample("turns", described, turns), Sample("jams", described, jams)]
        if not view.jammed:
            samples.append(Sample("no_jam", described, not jams))
            samples += [] if jams else [Sample("turns_without_a_jam", described, turns)]
    return samples


def tables(seed: int) -> list[Sample]:
    game = GAMES["parachute"]
    kinds = list(product(game.players, ("five", "all"), game.presets))
    players, deal, preset = kinds[seed % len(kinds)]
    match = _played("parachute", {**preset.options, "rounds": 1, "deal": deal}, players, seed)
    kind, forecaster = kind_of_table(match.options, players), ExpectedBase(match.options)
    return [
        Sample(kind, {"outlook": forecaster.at_any_table(view)}, match.state.rounds[0].base)
        for view in _positions(match, Random(seed), lambda _: None)
    ]


def fit_line(samples: list[Sample]) -> Features:
    """By least squares. It is flat, at the mean, unless the outlook clearly does better than that."""
    outlooks, outcomes = np.array([(each.features["outlook"], each.outcome) for each in samples]).T
    slope, level = np.polyfit(outlooks, outcomes, 1)
    if np.std(outcomes - slope * outlooks) > CLEARLY_BETTER * np.std(outcomes):
        slope, level = 0, outcomes.mean()
    return {"level": round(float(level), 2), "slope": round(float(slope), 4)}


def fit(samples: list[Sample]) -> Features:
    """Poisson regression for a count, and logistic regression for a chance."""
    names, is_count = list(samples[0].features), samples[0].model in COUNTS
    table = np.array([list(sample.features.values()) for sample in samples], float)
    outcomes = np.array([sample.outcome for sample in samples], float)
    scale = np.sqrt(np.mean(table**2, axis=0)).clip(0.01)
    table /= scale

    def loss(weights: Any) -> tuple[float, Any]:
        sums = table @ weights
        expected = np.exp(sums) if is_count else expit(sums)
        misfit = np.mean((expected if is_count else np.logaddexp(0, sums)) - outcomes * sums)
        slope = (expected - outcomes) @ table / len(sums)
        return misfit + RIDGE * weights @ weights, slope + 2 * RIDGE * weights

    best = minimize(loss, np.zeros(len(names)), jac=True, method="BFGS").x / scale
    return {name: round(float(weight), 5) for name, weight in zip(names, best, strict=True)}


def main() -> None:
    steps = {
        "battle-lines": (battle_lines, 5000, fit, "battle_lines/bots/fitted.py"),
        "parachute": (parachute, 2500, fit, "parachute/bots/fitted.py"),
        "presets": (presets, 4000, fit, "battle_lines/bots/fitted_presets.py"),
        "tables": (tables, 1920, fit_line, "parachute/bots/fitted_tables.py"),
    }
    for step in sys.argv[1:] or steps:
        by_model, (sample, matches, fitted, file) = defaultdict(list), steps[step]
        with worker_pool(core_count()) as pool:
            for samples in pool.map(sample, range(matches), chunksize=50):
                for each in samples:
                    by_model[each.model].append(each)
        weights = {model: fitted(samples) for model, samples in sorted(by_model.items())}
        path = ROOT / "engine" / file
        heading = '"""The outlook\'s weights, as scripts/fit_outlook.py wrote them."""'
        path.write_text(f"{heading}\n\nWEIGHTS: dict[str, dict[str, float]] = {weights}\n")
        subprocess.run([sys.executable, "-m", "ruff", "format", path], check=True)


if __name__ == "__main__":
    main()
