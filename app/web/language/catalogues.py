"""The languages that a site speaks: English, and one for each gettext catalogue."""

from dataclasses import dataclass
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from babel import Locale, UnknownLocaleError
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po

from app.paths import CATALOGUES
from engine.refusals import Malformed


class Choice(NamedTuple):
    tag: str
    name: str  # in that language


@dataclass(frozen=True, eq=False, slots=True)
class Language:
    tag: str  # as in `<html lang>`
    locale: Locale
    translations: NullTranslations
    choices: tuple[Choice, ...]  # all of the site's languages, for the picker


# The sentences are British, and so are their lists.
ENGLISH = Language("en", Locale("en", "GB"), NullTranslations(), (Choice("en", "English"),))


@cache
def load_languages(own_folder: Path | None = None) -> dict[str, Language]:
    """By tag, English first. A catalogue in a host's own folder takes the place of one that is shipped."""
    folders = [CATALOGUES, own_folder] if own_folder else [CATALOGUES]
    paths = {path.stem.replace("_", "-"): path for folder in folders for path in sorted(folder.glob("*.po"))}
    read = {ENGLISH.tag: (ENGLISH.locale, ENGLISH.translations)}
    read |= {tag: _read(tag, path) for tag, path in paths.items()}
    choices = tuple(Choice(tag, _own_name(tag)) for tag in read)
    return {tag: Language(tag, locale, words, choices) for tag, (locale, words) in read.items()}


def _own_name(tag: str) -> str:
    name = Locale.parse(tag, sep="-").display_name or tag
    return name[0].upper() + name[1:]


def _read(tag: str, source: Path) -> tuple[Locale, NullTranslations]:
    try:
        locale = Locale.parse(tag, sep="-")
        return locale, GNUTranslations(BytesIO(_compiled(source, locale)))
    except (ValueError, UnknownLocaleError, PoFileError) as fault:
        raise Malformed("bad_catalogue", f"The catalogue {source} cannot be used: {fault}") from None


def _compiled(source: Path, locale: Locale) -> bytes:
    """Reading a `.po` file takes a tenth of a second, so that is done only if it is newer than its `.mo`."""
    built = source.with_suffix(".mo")
    if built.exists() and built.stat().st_mtime >= source.stat().st_mtime:
        return built.read_bytes()
    with source.open("rb") as file, BytesIO() as compiled:
        write_mo(compiled, read_po(file, locale, abort_invalid=True))
        return compiled.getvalue()
