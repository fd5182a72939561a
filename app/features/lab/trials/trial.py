"""A trial: a sweep that someone has ordered, in which one seat may play a style."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeAlias

from app.features.lab.arms import Arm
from app.features.lab.experiments.sweeps import Sweep
from app.features.lab.metrics import LEAD, WINS, Metric
from engine.options import Value
from engine.refusals import Malformed, quoted

if TYPE_CHECKING:
    from app.features.lab.experiments.evidence import Evidence

STYLE_WINS = replace(WINS, label="Wins of the style", help="That seat's wins. A shared win is split.")
STYLE_LEAD = replace(
    LEAD, label="The style’s lead in points", help="That seat's score, less the mean of the others'."
)

# A metric, the number that it is read from, and the arms that give it.
Reading: TypeAlias = tuple[Metric, str, Mapping[Value, Arm]]


@dataclass(frozen=True)
class Trial(Sweep):
    @property
    def style(self) -> str | None:
        first = self.baseline.players[0]
        return first if first in self.baseline.game.policies else None

    @property
    def title(self) -> str:
        return self._subject + (f", with the {self.style} style" if self.style else "")

    @property
    def readings(self) -> list[Reading]:
        return list(self._readings())

    def name_of(self, value: Value) -> str:
        """An arm's rules, as a sentence calls them."""
        return f"“{self.option.describe(value)}”"

    def setting(self, evidence: "Evidence") -> str:
        games = min(map(evidence.games, self.study.games))
        return f"{self._table}, {games:,} matches for each {self._each_arm}"

    @property
    def _subject(self) -> str:
        return super().title

    @property
    def _each_arm(self) -> str:
        return "value." + (f" Played with {self.baseline.rules}." if self.baseline.changed_options else "")

    @property
    def _table(self) -> str:
        game, players = self.baseline.game, self.baseline.players
        if not self.style:
            return f"{len(players)} {players[0]} bots"
        others = f"{len(players) - 1} {players[1]} {'bots' if len(players) > 2 else 'bot'}"
        return f"One {self.style} seat, which {game.policies[self.style].help}, and {others}"

    def _readings(self) -> Iterator[Reading]:
        if not self.style:
            yield from super()._readings()
            return
        for metric in (STYLE_WINS, STYLE_LEAD, *self.baseline.game.metrics):
            yield metric, metric.name, self.arms


def trial_of(sweep: Sweep, style: str | None = None) -> Trial:
    """Raises `Malformed` for a style that the game does not have."""
    arms = {value: with_style(arm, style) for value, arm in sweep.arms.items()}
    return Trial(sweep.option, arms, sweep.games, sweep.seed)


def with_style(arm: Arm, style: str | None) -> Arm:
    if not style:
        return arm
    if style not in arm.game.policies:
        known = ", ".join(arm.game.policies)
        styles = f"The styles are {known}." if known else "This game has none."
        raise Malformed("bad_style", f"There is no style {quoted(style)}. {styles}")
    return replace(arm, players=(style, *arm.players[1:]))
