"""Brings each language's catalogue up to date with the words in the source, or starts a new one.

Usage: python -m scripts.catalogues [NEW_LANGUAGE]
"""

import re
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from app.paths import CATALOGUES
from engine.catalog import GAMES

ROOT = Path(__file__).resolve().parent.parent
REFUSALS = (
    "Refusal",
    "IllegalMove",
    "Malformed",
    "NotAllowed",
    "NotFound",
    "TooLarge",
    "TooMany",
    "Unidentified",
)
_KEYWORDS = {
    "_": None,
    "Phrase": None,
    "ngettext": (1, 2),
    "counted": (1, 2),
    "pgettext": ((1, "c"), 2),
    **dict.fromkeys(REFUSALS, (2,)),
}
# Babel fills these with placeholders, or with what would change on every run.
_UNUSED_HEADERS = re.compile(
    rb'^"(Project-Id|Report-Msgid|POT?-\w+-Date|Last-Tr|Language-Team|Generated).*\n', re.MULTILINE
)
# These speak to programs, to whoever runs the server, or about the inside of a record.
ENGLISH_ONLY = (
    "app/arena/",
    "app/cli/",
    "app/environments/",
    "app/features/history/api.py",
    "app/features/lab/",
    "app/features/play_tests/service.py",
    "app/own_bots/",
    "app/records/",
    "app/features/replays/uploads.py",
    "app/server/",
    "app/settings.py",
    "app/store/postgres.py",
    "app/web/api/",
    "app/web/language/catalogues.py",
    "engine/catalog.py",
    "engine/entries.py",
    "engine/options.py",
    "engine/record.py",
)


def translated_sources() -> Iterator[Path]:
    for pattern in ("templates/**/*.html", "app/**/*.py", "engine/**/*.py"):
        for path in sorted(ROOT.glob(pattern)):
            if not path.relative_to(ROOT).as_posix().startswith(ENGLISH_ONLY):
                yield path


def english() -> Catalog:
    """Every message, with the files that it is in."""
    catalogue = Catalog(project="Cardtable")
    for path in translated_sources():
        method = "python" if path.suffix == ".py" else "jinja2.ext:babel_extract"
        found = extract_from_file(method, path, _KEYWORDS, ["Translators:"], {"silent": "false"}, True)
        for _, message, comments, context in found:
            place = (path.relative_to(ROOT).as_posix(), 0)
            catalogue.add(message, locations=[place], auto_comments=comments, context=context)
    for game in GAMES.values():
        declared = [(f"engine/{game.id.replace('-', '_')}/options.py", 0)]
        texts = [game.title, *(text for preset in game.presets for text in (preset.label, preset.help))]
        texts += [
            text
            for each in game.options
            for text in (each.label, each.help, *each.warnings.values(), *each.meanings.values())
        ]
        for text in texts:
            catalogue.add(text, locations=declared)
        for option in game.options:
            for label in option.value_labels.values():
                catalogue.add(label, locations=declared, context=option.name)
    return catalogue


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(path: Path, catalogue: Catalog) -> None:
    text = BytesIO()
    write_po(text, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    path.write_bytes(_UNUSED_HEADERS.sub(b"", text.getvalue()))


def main() -> None:
    catalogues, source = {path: read(path) for path in sorted(CATALOGUES.glob("*.po"))}, english()
    for tag in sys.argv[1:]:
        locale = Locale.parse(tag.replace("-", "_"))
        fresh = Catalog(locale, project="Cardtable", header_comment="", fuzzy=False)
        catalogues.setdefault(CATALOGUES / f"{locale}.po", fresh)
    for path, catalogue in catalogues.items():
        catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
        write(path, catalogue)
        missing = sum(
            not (all(each.string or [""]) if each.pluralizable else each.string) for each in catalogue
        )
        print(f"{path.relative_to(ROOT)}: {len(catalogue)} messages, {missing} to translate")


if __name__ == "__main__":
    main()
