"""Words in the language of whoever is being answered.

A request has its language from start to end. Work that is done for a whole room has none, so it keeps
facts, and leaves the words to each viewer's page.
"""

import re
from collections.abc import Callable, Hashable, Iterable
from contextvars import ContextVar
from datetime import UTC, date, datetime
from functools import lru_cache, wraps
from typing import Any, Literal, TypeVar, cast

from babel.dates import format_date
from babel.lists import format_list
from babel.numbers import format_decimal
from babel.units import format_unit
from markupsafe import Markup

from app.web.language.catalogues import ENGLISH, Language

FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])

LANGUAGE: ContextVar[Language] = ContextVar("language", default=ENGLISH)

# Spanish avoids "y" and "o" before the same sound. Babel's patterns do not know that.
_SPANISH_CLASHES = {
    "standard": (re.compile("[ií]|hí|hi(?![aeoáéó])", re.IGNORECASE), "e"),
    "or": (re.compile(r"h?[oó]|8|11\b", re.IGNORECASE), "u"),
}
_STOPS_WITH_THEIR_OWN_SPACE = (
    "\N{IDEOGRAPHIC FULL STOP}",
    "\N{FULLWIDTH EXCLAMATION MARK}",
    "\N{FULLWIDTH QUESTION MARK}",
)


def _(message: str, /, **values: object) -> str:
    """With no values, any places are left for the caller to fill."""
    translated = LANGUAGE.get().translations.gettext(message)
    return translated % values if values else translated


def pgettext(context: str, message: str, /) -> str:
    return LANGUAGE.get().translations.pgettext(context, message)


def ngettext(one: str, several: str, count: int, /) -> str:
    """Its places are left for the caller to fill."""
    return LANGUAGE.get().translations.ngettext(one, several, count)


def counted(one: str, several: str, count: int, /, **values: object) -> str:
    """The count goes in the place `%(num)s`."""
    return ngettext(one, several, count) % {"num": number(count), **values}


def cached_by_language(most: int) -> Callable[[FunctionT], FunctionT]:
    """`lru_cache` for a function whose result holds words. It takes positional arguments only."""

    def decorate(function: FunctionT) -> FunctionT:
        cached = lru_cache(most)(lambda _language, *args: function(*args))

        @wraps(function)
        def in_this_language(*args: Hashable) -> Any:
            return cached(LANGUAGE.get(), *args)

        return cast(FunctionT, in_this_language)

    return decorate


@cached_by_language(2048)
def number(value: float, pattern: str | None = None) -> str:
    return format_decimal(value, pattern, LANGUAGE.get().locale).replace("-", "−")


def duration(seconds: float) -> str:
    """In the largest unit of which it is at least two."""
    size, unit = next(
        (each for each in ((86400, "day"), (3600, "hour"), (60, "minute")) if seconds >= 2 * each[0]),
        (1, "second"),
    )
    return format_unit(round(seconds / size, 1), f"duration-{unit}", locale=LANGUAGE.get().locale)


@cached_by_language(512)
def day_name(day: date) -> str:
    return format_date(day, locale=LANGUAGE.get().locale)


def moment(seconds: float) -> Markup:
    """Of seconds since 1970. It is the date in UTC, until a script puts the reader's own time there."""
    at = datetime.fromtimestamp(seconds, UTC)
    return Markup(f'<time datetime="{at:%Y-%m-%dT%H:%M:%SZ}">{day_name(at.date())}</time>')


def listed(words: Iterable[str]) -> str:
    return _joined(list(words), "standard")


def alternatives(words: Iterable[str]) -> str:
    return _joined(list(words), "or")


def _joined(words: list[str], style: Literal["standard", "or"]) -> str:
    locale = LANGUAGE.get().locale
    if locale.language == "es" and len(words) > 1:
        sound, instead = _SPANISH_CLASHES[style]
        if sound.match(Markup(words[-1]).striptags().lstrip("\N{FIRST STRONG ISOLATE}")):
            return f"{', '.join(words[:-1])} {instead} {words[-1]}"
    return format_list(words, style, locale)


def capital(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]


def sentences(*parts: str) -> str:
    spaced = [part if part.endswith(_STOPS_WITH_THEIR_OWN_SPACE) else f"{part} " for part in parts if part]
    return "".join(spaced).rstrip(" ")
