"""A sweep: one option is varied, and everything else is held, the deals included."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from app.features.lab.arms import Arm
from app.features.lab.game import LabGame
from app.features.lab.metrics import WINS, Metric
from app.features.lab.plotting.charts import Chart, Point
from app.features.lab.studies import FEWEST_GAMES, Study
from engine.catalog import players_wanted
from engine.entries import Json
from engine.options import Option, Value, spelled
from engine.refusals import Malformed, quoted
from engine.sight import LEVELS

if TYPE_CHECKING:
    from app.features.lab.experiments.evidence import Evidence

MOST_VALUES = 20  # an option with more is tried at these multiples of its default
MULTIPLES = (0, 0.2, 0.5, 1, 1.5, 2, 3, 5)


@dataclass(frozen=True)
class Sweep:
    option: Option
    arms: Mapping[Value, Arm]
    games: int
    seed: int

    @property
    def baseline(self) -> Arm:
        return self.arms[self.option.default]

    @property
    def title(self) -> str:
        return f"{self.baseline.game.rules.title}, varying “{self.option.label}”"

    @property
    def study(self) -> Study:
        read = (arm for _, _, arms in self._readings() for arm in arms.values())
        return Study(dict.fromkeys([*self.arms.values(), *read], self.games), self.seed)

    def setting(self, evidence: "Evidence") -> str:
        arm, games = self.baseline, min(map(evidence.games, self.study.games))
        held = f" Played with {arm.rules}." if arm.changed_options else ""
        return f"{len(arm.players)} {arm.players[0]} bots, {games:,} matches for each value.{held}"

    def plots(self, evidence: "Evidence") -> list[list[Chart]]:
        charts = []
        for metric, points in self._points(evidence):
            if not metric.occasional or any(point.estimate.mean for point in points):
                chart = Chart(metric.label, metric.help, points)
                if metric.even_chance:
                    chart = chart._replace(par=1 / len(self.baseline.players))
                elif metric.kind == "edge":
                    chart = chart._replace(par=0)
                if isinstance(self.option.values, range):
                    chart = chart._replace(shape="lines", across=self.option.label)
                charts.append([chart])
        return charts

    def arms_json(self, evidence: "Evidence") -> list[Json]:
        by_metric = {metric.name: points for metric, points in self._points(evidence)}
        arms = []
        for index, arm in enumerate(self.arms.values()):
            own = {name: points[index] for name, points in by_metric.items()}
            metrics = {name: point.estimate.to_json() for name, point in own.items()}
            differences = {name: point.gap.to_json() for name, point in own.items() if point.gap}
            arms.append(evidence.arm_json(arm) | {"metrics": metrics, "differences": differences})
        return arms

    def _readings(self) -> Iterator[tuple[Metric, str, Mapping[Value, Arm]]]:
        """Each metric, the number that it is read from, and the arms that give it."""
        game = self.baseline.game
        if game.measures_skill:
            stronger = "hard" if self.baseline.players[0] == "hard" else "normal"
            meaning = f"Wins of the {stronger} bot against random moves."
            skill = replace(WINS, name="skill", label="Skill", help=meaning)
            duels = {value: replace(arm, players=(stronger, "random")) for value, arm in self.arms.items()}
            yield skill, WINS.name, duels
        for metric in game.metrics:
            yield metric, metric.name, self.arms

    def _points(self, evidence: "Evidence") -> Iterator[tuple[Metric, list[Point]]]:
        for metric, name, arms in self._readings():
            labelled = {self._label(value): arm for value, arm in arms.items()}
            yield metric, evidence.compared(labelled, name, baseline=arms[self.option.default])

    def _label(self, value: Value) -> str:
        if isinstance(value, bool):
            return "on" if value else "off"
        return self.option.value_labels.get(value, spelled(value))


def plan_sweep(
    lab_game: LabGame,
    vary: str,
    *,
    games: int,
    seed: int,
    level: str = "normal",
    players: int | None = None,
    held: Mapping[str, str] | None = None,
    values: Sequence[str] = (),
) -> Sweep:
    """A sweep from what someone typed. Raises `Malformed`, naming what exists."""
    game = lab_game.rules
    option = game.options[vary]
    options = game.options.parse(held or {})
    players = lab_game.usual_players if players is None else players
    if vary in (held or {}):
        raise Malformed("bad_option", f"{vary} cannot be both varied and set.")
    if players not in game.players:
        raise Malformed("bad_players", f"{game.title} needs {players_wanted(game)}, not {players}.")
    if level not in LEVELS:
        raise Malformed(
            "bad_level", f"There is no level {quoted(level)}. The levels are {', '.join(LEVELS)}."
        )
    if games < FEWEST_GAMES:
        raise Malformed("bad_games", f"An interval needs at least {FEWEST_GAMES} games, not {games}.")
    wanted = {option.default, *(map(option.parse, values) if values else _usual_values(option))}
    arms = {
        value: Arm(lab_game, replace(options, **{vary: value}), (level,) * players)
        for value in option.values
        if value in wanted
    }
    return Sweep(option, arms, games, seed)


def _usual_values(option: Option) -> Sequence[Value]:
    if len(option.values) <= MOST_VALUES:
        return option.values
    return [round(int(option.default) * multiple) for multiple in MULTIPLES]
