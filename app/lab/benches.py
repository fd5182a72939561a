"""What the lab knows of each game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from app.lab.battle_lines import metrics as battle_lines
from app.lab.battle_lines.policies import POLICIES as BATTLE_LINES_POLICIES
from app.lab.metrics import Metric
from app.lab.parachute import metrics as parachute
from app.lab.parachute.policies import POLICIES as PARACHUTE_POLICIES
from app.lab.policies import Policy
from engine.match import Match
from engine.sight import Level


@dataclass(frozen=True)
class Bench:
    metrics: tuple[Metric, ...]
    measure: Callable[[Match], dict[str, float]]
    policies: Mapping[str, Policy]
    styles_of: Level  # the bot whose habits the policies change
    usual_players: int
    measures_skill: bool = False


BENCHES = {
    "battle-lines": Bench(
        battle_lines.METRICS, battle_lines.measure, BATTLE_LINES_POLICIES, "normal", 2, measures_skill=True
    ),
    "parachute": Bench(parachute.METRICS, parachute.measure, PARACHUTE_POLICIES, "easy", 4),
}
