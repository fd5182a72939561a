"""What a game tells the lab about itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from app.features.lab.metrics import Metric
from app.features.lab.moot import Moot
from app.features.lab.policies import Policy
from engine.catalog import GAMES
from engine.game import AnyGame
from engine.match import Match
from engine.sight import LEVELS, Level


def _unmeasured(options: Any, players: int, level: Level) -> float:
    return 0.1 if level == "hard" else 0.01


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
    usual_option: str = ""  # the one that the lab's form opens with, if not the first
    moot_options: tuple[Moot, ...] = field(default=(), compare=False)
    moot_styles: tuple[Moot, ...] = field(default=(), compare=False)
    # Roughly, for a table of bots of one level. A server scales it by how its own runs have gone.
    seconds_a_match: Callable[[Any, int, Level], float] = field(default=_unmeasured, compare=False)

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.id]

    def level_of(self, player: str) -> Level:
        """Of a bot, or of the bot behind a style."""
        return next((level for level in LEVELS if level == player), self.styles_of)
