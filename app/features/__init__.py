"""The one list of features. The site runs without any of them, and each may use only those before it."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from app.web.feature import Feature

FEATURES = [
    "lessons",
    "notifications",
    "replays",
    "history",
    "watching",
    "daily",
    "tournaments",
    "groups",
    "lab",
    "play_tests",
    "operator",
]


def load_features() -> list["Feature"]:
    """They are imported only now, so that a worker which needs one module does not load the site."""
    return [import_module(f"{__name__}.{name}.feature").FEATURE for name in FEATURES]
