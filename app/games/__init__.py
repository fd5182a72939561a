"""The app's one list of games, in the order of the home page."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from app.features.lab.catalog import LabCatalog
    from app.web.game_kit import GameKit

_ALL = [
    "parachute",
    "battle_lines",
]


@cache
def load_kits() -> dict[str, "GameKit"]:
    """They are imported only now, so that a worker which plays for the lab does not load the site."""
    kits = (import_module(f"{__name__}.{name}.kit").KIT for name in _ALL)
    return {kit.game.id: kit for kit in kits}


@cache
def load_lab() -> "LabCatalog":
    from app.features.lab.catalog import catalog_of

    return catalog_of(load_kits().values())
