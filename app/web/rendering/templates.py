"""The Jinja environment. Everything is escaped, and an undefined name is an error."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import cast

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from app.clock import in_utc
from app.paths import STATIC, TEMPLATES
from app.players.tokens import handle_of, short_number
from app.rooms.actions.lifecycle import MOVE_TIMERS, can_have_take_backs
from app.rooms.actions.over_days import OFFERED_DAYS
from app.rooms.keys import read_aloud
from app.rooms.names import initial
from app.web.language import cards, terms, words
from engine.game import AnyGame
from engine.invitations import HasStandingAnswers
from engine.review import can_be_reviewed
from engine.sight import LEVELS
from engine.talk import has_talk


def game_folder(game: AnyGame) -> str:
    """Where a game's own files are, in `templates/` and in `static/` alike."""
    return f"games/{game.id.replace('-', '_')}"


@cache
def game_files(game: AnyGame, *names: str) -> list[str]:
    """The paths of those of these static files that the game has."""
    paths = (f"{game_folder(game)}/{name}" for name in names)
    return [path for path in paths if (STATIC / path).is_file()]


@words.cached_by_language(4096)
def _fixed_html(message: str) -> Markup:
    return Markup(words._(message)) % {}


def _html(message: str, /, **values: object) -> Markup:
    """What Jinja's own `_` gives, without its nested calls through the context."""
    return Markup(words._(message)) % values if values else _fixed_html(message)


templates = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    extensions=["jinja2.ext.i18n"],
)
templates.install_gettext_callables(  # type: ignore[attr-defined]
    words._, words.ngettext, newstyle=True, pgettext=words.pgettext
)
# Functions, not filters: Jinja applies a filter to a constant once, in whatever language compiles it.
templates.globals.update(
    _=_html,
    language=words.LANGUAGE.get,
    translated=words._,
    number=words.number,
    duration=words.duration,
    day_name=words.day_name,
    moment=words.moment,
    sentences=words.sentences,
    listed_words=words.listed,
    other_values=terms.other_values,
    card_name=cards.card_name,
    a_rank=cards.a_rank,
    rank_name=cards.rank_name,
    as_name=terms.as_name,
    as_names=terms.as_names,
    bot_name=terms.bot_name,
    refusal_html=terms.refusal_html,
    setting_name=terms.setting_name,
    value_name=terms.value_name,
)
templates.filters.update(
    initial=initial,
    in_utc=in_utc,
    read_aloud=read_aloud,
    short_number=short_number,
    handle=handle_of,
    folder=game_folder,
    files=game_files,
)
templates.globals.update(LEVELS=LEVELS, MOVE_TIMERS=MOVE_TIMERS, OFFERED_DAYS=OFFERED_DAYS)
templates.tests.update(
    with_take_backs=can_have_take_backs,
    with_review=can_be_reviewed,
    with_talk=has_talk,
    with_standing_answers=lambda game: isinstance(game, HasStandingAnswers),
)


@cache
def macro(template: str, name: str) -> Callable[..., str]:
    return cast(Callable[..., str], getattr(templates.get_template(template).module, name))


def compile_all(kept_in: Path | None = None) -> None:
    """Done at the start, since a page's first visitor would otherwise hold the loop while it compiles."""
    templates.bytecode_cache = FileSystemBytecodeCache(str(kept_in)) if kept_in else None
    for name in templates.list_templates(extensions=["html"]):
        templates.get_template(name)
