"""The Jinja environment. Everything is escaped, and an undefined name is an error."""

from collections.abc import Callable
from functools import cache
from typing import cast

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from app.paths import TEMPLATES
from app.rooms.keys import read_aloud
from app.rooms.lifecycle import MOVE_TIMERS
from app.rooms.wording import initial
from engine import cards
from engine.sight import LEVELS

templates = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters.update(card_name=cards.card_name, rank_name=cards.rank_name, a_rank=cards.a_rank)
templates.filters.update(
    initial=initial, read_aloud=read_aloud, folder=lambda game: game.id.replace("-", "_")
)
templates.globals.update(LEVELS=LEVELS, MOVE_TIMERS=MOVE_TIMERS)


@cache
def macro(template: str, name: str) -> Callable[..., str]:
    return cast(Callable[..., str], getattr(templates.get_template(template).module, name))
