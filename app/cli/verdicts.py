"""What the commands that read records share: how they tell of a bad one, and how they exit."""

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, TextIO

import typer

from app.records.reader import Illegal, NoRecord, Replayed, Verdict, read_records

Files = Annotated[
    list[str], typer.Argument(metavar="FILE...", help="Files of one record, or of one record a line.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one line of JSON for each record.")]

EXIT_CODES = {Replayed: 0, Illegal: 1, NoRecord: 2}
_UNREADABLE = "unreadable_file"


def verdicts(names: Iterable[str]) -> Iterator[Verdict]:
    for name in names:
        try:
            data = Path(name).read_bytes()
        except OSError as error:
            yield NoRecord(_UNREADABLE, f"{name}: It cannot be read. {error.strerror}.")
        else:
            yield from read_records(data, name)


def tell_fault(verdict: Illegal | NoRecord, as_json: bool) -> None:
    if isinstance(verdict, Illegal):
        line = json.dumps({"illegal_at": verdict.entry, "reason": verdict.message})
        say(line if as_json else verdict.message)
        return
    if as_json:
        print(json.dumps({"error": verdict.code, "message": verdict.message}))
    if not as_json or verdict.code == _UNREADABLE:
        say(f"cardtable: {verdict.message}", sys.stderr)


def say(line: str, stream: TextIO | None = None) -> None:
    """Names come from the file, so they may hold a terminal's control codes, or letters that it lacks."""
    stream = stream or sys.stdout
    printable = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)
    print(printable.encode(stream.encoding, "backslashreplace").decode(stream.encoding), file=stream)
