"""What a game tells the lab about itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from app.lab.metrics import Metric
from app.lab.policies import Policy
from engine.catalog import GAMES
from engine.game import AnyGame
from engine.match import Match
from engine.sight import Level


@dataclass(frozen=True)
class LabGame:
    """It is sent to worker processes, so its functions must be top-level ones, or partials of them."""

    id: str
    usual_players: int
    metrics: tuple[Metric, ...] = field(compare=False)
    measure: Callable[[Match], dict[str, float]] = field(compare=False)  # `moves`, and each other metric
    policies: Mapping[str, Policy] = field(default_factory=dict, compare=False)
    styles_of: Level = "normal"  # the bot whose habits the policies change
    measures_skill: bool = False

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.id]
