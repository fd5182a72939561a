"""Names as they stand in a sentence, and in a spreadsheet."""

import csv
import io
from contextvars import copy_context

import pytest

from app.web.http.spreadsheets import as_text, csv_download
from app.web.language.catalogues import load_languages
from app.web.language.terms import as_names
from app.web.language.words import LANGUAGE, alternatives, listed


def in_language(tag, work):
    context = copy_context()
    context.run(LANGUAGE.set, load_languages()[tag])
    return context.run(work)


@pytest.mark.parametrize(
    ("join", "text"),
    [
        (listed, "Ana e Irene"),
        (listed, "Ana e Hilario"),
        (listed, "Ana y Hierro"),
        (listed, "Ana y Óscar"),
        (alternatives, "Ana u Óscar"),
        (alternatives, "7 u 8"),
        (alternatives, "Ana o Irene"),
        (lambda names: as_names(names).striptags(), "Ana e Íñigo"),
    ],
)
def test_spanish_lists_avoid_a_clash_of_sounds(join, text):
    assert in_language("es", lambda: join(text.split()[::2])) == text


@pytest.mark.parametrize("tag", ["en", "es"])
@pytest.mark.parametrize("name", [';"=1+1;', ',"=1+1,', '"=1+1', "a; =1", "a,@b", "=1;=2,=3"])
def test_no_name_becomes_a_formula_at_either_separator(tag, name):
    text = in_language(tag, lambda: csv_download("x.csv", [[1, as_text(name), 2]])).body.decode("utf-8-sig")
    for separator in ",;":
        [cells] = csv.reader(io.StringIO(text), delimiter=separator)
        assert not [cell for cell in cells if cell.lstrip(' "').startswith(("=", "@"))]
