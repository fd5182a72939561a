"""CSV files that a spreadsheet opens as they were meant."""

import csv
import io
import re
from collections.abc import Iterable

from starlette.responses import Response

from app.web.http.records import attachment

# What a spreadsheet would take for a formula, a number or a date. Some split a cell at a semicolon.
_NO_PLAIN_TEXT = re.compile(r"(?:^|(?<=;))(?=\s*[-=+@.\d\uff0b\uff0d\uff1d\uff20])")


def as_text(typed: str) -> str:
    return _NO_PLAIN_TEXT.sub("'", typed)


def csv_download(name: str, rows: Iterable[Iterable[object]]) -> Response:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    # The mark at its start tells Excel that it is UTF-8.
    return Response(text.getvalue().encode("utf-8-sig"), 200, attachment(name), "text/csv")
