"""Battle Lines as a `LabGame`."""

from app.games.battle_lines.lab.metrics import METRICS, measure
from app.games.battle_lines.lab.policies import POLICIES
from app.lab.game import LabGame

BATTLE_LINES = LabGame(
    id="battle-lines",
    usual_players=2,
    metrics=METRICS,
    measure=measure,
    policies=POLICIES,
    styles_of="normal",
    measures_skill=True,
)
