"""Parachute as a `LabGame`."""

from app.games.parachute.lab.metrics import METRICS, measure
from app.games.parachute.lab.policies import POLICIES
from app.lab.game import LabGame

PARACHUTE = LabGame(
    id="parachute", usual_players=4, metrics=METRICS, measure=measure, policies=POLICIES, styles_of="easy"
)
