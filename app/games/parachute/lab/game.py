"""Parachute as a `LabGame`."""

from app.features.lab.game import LabGame
from app.features.lab.moot import Moot
from app.games.parachute.lab.costs import seconds_a_match
from app.games.parachute.lab.metrics import METRICS, measure
from app.games.parachute.lab.policies import POLICIES

_ALL_BUT_HARD = ("random", "easy", "normal", *POLICIES)
_LAY_ALL = ("easy", "helper", "refuser", "loner")
_SHARED = {"scoring": ["shared"]}

PARACHUTE = LabGame(
    id="parachute",
    usual_players=4,
    metrics=METRICS,
    measure=measure,
    policies=POLICIES,
    styles_of="easy",
    usual_option="wrap",
    moot_options=(
        Moot("hands", "only hard bots look at the others’ cards", among=_ALL_BUT_HARD),
        Moot("asker_points", "it counts only with courtesy scoring", _SHARED),
        Moot("holding_cost", "it counts only with courtesy scoring", _SHARED),
        Moot("holding_cost", "these bots never keep back a card that fits", among=_LAY_ALL),
        Moot(
            "helper_points",
            "shared scoring pays it to everyone alike, and only hard bots play for it",
            _SHARED,
            _ALL_BUT_HARD,
        ),
        Moot("clock", "a tick costs nothing", {"tick_cost": [0]}),
    ),
    seconds_a_match=seconds_a_match,
)
