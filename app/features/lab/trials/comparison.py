"""A comparison: any two sets of rules on the same deals. It is a trial of one option, "which rules"."""

from dataclasses import dataclass, replace
from typing import Any

from app.features.lab.experiments.sweeps import plan_sweep
from app.features.lab.game import LabGame
from app.features.lab.rule_sets import SIDES, rules_name
from app.features.lab.trials.trial import Trial, with_style
from engine.options import Option, Value, spelled

LONGEST_LABEL = 20  # that fits beside its figures in a plot


@dataclass(frozen=True)
class Comparison(Trial):
    def name_of(self, value: Value) -> str:
        name = rules_name(self.baseline.game.rules, self.arms[value].options)
        return f"“{name}”" if name else f"the {value} rules"

    @property
    def _subject(self) -> str:
        game = self.baseline.game.rules
        if any(rules_name(game, arm.options) for arm in self.arms.values()):
            first, second = (rules_name(game, arm.options) or "house rules" for arm in self.arms.values())
            return f"{game.title}, {first} against {second}"
        return f"{game.title}, two sets of house rules"

    @property
    def _each_arm(self) -> str:
        first, second = self.arms.values()
        return f"set of rules. First: {first.rules}. Second: {second.rules}."


def plan_comparison(
    lab_game: LabGame,
    rule_sets: tuple[Any, Any],
    *,
    games: int,
    seed: int,
    level: str = "normal",
    players: int | None = None,
    style: str | None = None,
) -> Comparison:
    """Differences are the second's figures less the first's. Raises `Malformed`, naming what exists."""
    # A sweep of a single value checks the table and the size just as any other does.
    option = next(iter(lab_game.rules.options))
    alone = [spelled(option.default)]
    sweep = plan_sweep(
        lab_game, option.name, games=games, seed=seed, level=level, players=players, values=alone
    )
    table = with_style(sweep.baseline, style)
    arms = {side: replace(table, options=options) for side, options in zip(SIDES, rule_sets, strict=True)}
    which = Option("Rules", "", SIDES[0], SIDES, _labels(lab_game, rule_sets))
    return Comparison(which, dict(arms.items()), games, seed)


def _labels(lab_game: LabGame, rule_sets: tuple[Any, Any]) -> dict[Value, str]:
    names = [rules_name(lab_game.rules, options) or "" for options in rule_sets]
    if names[0] == names[1] or not all(0 < len(name) <= LONGEST_LABEL for name in names):
        names = [f"{side.capitalize()} rules" for side in SIDES]
    return dict(zip(SIDES, names, strict=True))
