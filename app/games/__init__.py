"""The app's one list of games, in the order of the home page."""

from app.games.battle_lines.kit import KIT as BATTLE_LINES
from app.games.parachute.kit import KIT as PARACHUTE
from app.features.lab.catalog import LabCatalog

_ALL = [
    PARACHUTE,
    BATTLE_LINES,
]
KITS = {kit.game.id: kit for kit in _ALL}
LAB = LabCatalog([kit.lab for kit in _ALL], [question for kit in _ALL for question in kit.questions])
