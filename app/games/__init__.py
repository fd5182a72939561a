"""The app's one list of games, in the order of the home page."""

from app.features.lab.catalog import catalog_of
from app.games.battle_lines.kit import KIT as BATTLE_LINES
from app.games.parachute.kit import KIT as PARACHUTE

_ALL = [
    PARACHUTE,
    BATTLE_LINES,
]
KITS = {kit.game.id: kit for kit in _ALL}
LAB = catalog_of(_ALL)
