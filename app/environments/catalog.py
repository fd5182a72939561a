"""The environments' one list of games."""

from collections.abc import Iterator
from contextlib import contextmanager

from app.environments.battle_lines import ENCODING as BATTLE_LINES
from app.environments.encoding import Encoding
from app.environments.parachute import ENCODING as PARACHUTE
from engine.catalog import find_game
from engine.refusals import Refusal

ENCODINGS = {encoding.game.id: encoding for encoding in (PARACHUTE, BATTLE_LINES)}


@contextmanager
def as_value_errors() -> Iterator[None]:
    """The engine's refusals, as the exception that a caller of a Python library expects."""
    try:
        yield
    except Refusal as refusal:
        raise ValueError(refusal.message) from None


def find_encoding(game_id: str) -> Encoding:
    if game_id not in ENCODINGS:
        with as_value_errors():
            raise ValueError(f"{find_game(game_id).title} has no environment.")
    return ENCODINGS[game_id]


def layout(game: str) -> dict[str, slice]:
    """Where each field is in the game's observations."""
    found = find_encoding(game).layout
    return {name: slice(found.starts[name], found.starts[name] + size) for name, size, _ in found.fields}
