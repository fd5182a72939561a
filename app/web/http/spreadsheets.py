"""CSV files that a spreadsheet opens as they were meant."""

import csv
import io
import re
from collections.abc import Iterable

from babel.numbers import get_decimal_symbol
from starlette.responses import Response

from app.web.http.records import attachment
from app.web.language.words import LANGUAGE

# What a spreadsheet would take for a formula, a number or a date.
_NO_PLAIN_TEXT = re.compile(r"""^(?=[\s"]*[-=+@.\d\uff0b\uff0d\uff1d\uff20])""")
# One that splits at the other separator finds a new cell there, and takes no notice of the quotes around it.
_FORMULA_WITHIN = {
    ",": re.compile(r"""(?<=;)(?=[\s"]*[-=+@.\d\uff0b\uff0d\uff1d\uff20])"""),
    ";": re.compile(r"""(?<=,)(?=[\s"]*[-=+@\uff0b\uff0d\uff1d\uff20])"""),
}


def _separator() -> str:
    """Where the comma is the decimal mark, spreadsheets split at semicolons."""
    return ";" if get_decimal_symbol(LANGUAGE.get().locale) == "," else ","


def as_text(typed: str) -> str:
    return _FORMULA_WITHIN[_separator()].sub("'", _NO_PLAIN_TEXT.sub("'", typed))


def csv_download(name: str, rows: Iterable[Iterable[object]]) -> Response:
    text, separator = io.StringIO(), _separator()
    decimal_mark = "," if separator == ";" else "."

    def written(cell: object) -> object:
        return str(cell).replace(".", decimal_mark) if isinstance(cell, float) else cell

    csv.writer(text, delimiter=separator).writerows(map(written, row) for row in rows)
    # The mark at its start tells Excel that it is UTF-8.
    return Response(text.getvalue().encode("utf-8-sig"), 200, attachment(name), "text/csv")
