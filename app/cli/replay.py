"""`cardtable replay`: judge match records by the rules."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, TextIO

import typer

from app.records.reader import Illegal, NoRecord, Replayed, Verdict, read_records
from engine.entries import Json

_EXIT_CODES = {Replayed: 0, Illegal: 1, NoRecord: 2}
_UNREADABLE = "unreadable_file"


def replay(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Files of one record, or of one record a line.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each record.")] = False,
) -> None:
    """Check match records against the rules, and show how each ends.

    Exits with 2 if something was no record, else with 1 if a record is illegal, else with 0.
    """
    worst = 0
    for name in files:
        for verdict in _verdicts(name):
            worst = max(worst, _EXIT_CODES[type(verdict)])
            if as_json:
                print(json.dumps(_as_json(verdict)))
            if not isinstance(verdict, NoRecord):
                if not as_json:
                    _say(_in_words(verdict), sys.stdout)
            elif not as_json or verdict.code == _UNREADABLE:
                _say(f"cardtable: {verdict.message}", sys.stderr)
    raise typer.Exit(worst)


def _verdicts(name: str) -> Iterator[Verdict]:
    try:
        data = Path(name).read_bytes()
    except OSError as error:
        yield NoRecord(_UNREADABLE, f"{name}: It cannot be read. {error.strerror}.")
    else:
        yield from read_records(data, name)


def _as_json(verdict: Verdict) -> Json:
    match verdict:
        case Replayed():
            return verdict.match.result._asdict()
        case Illegal(entry, message):
            return {"illegal_at": entry, "reason": message}
        case NoRecord(code, message):
            return {"error": code, "message": message}


def _in_words(verdict: Replayed | Illegal) -> str:
    if isinstance(verdict, Illegal):
        return verdict.message
    names, result = verdict.record.players, verdict.match.result
    winners = [names[seat] for seat in result.winners]
    if not result.finished:
        outcome = "is unfinished"
    elif len(winners) == 1:
        outcome = f"was won by {winners[0]}"
    else:
        outcome = f"was tied between {', '.join(winners[:-1])} and {winners[-1]}"
    scores = ", ".join(f"{name} {score}" for name, score in zip(names, result.scores, strict=True))
    return f"{verdict.place}: {verdict.record.game.title} {outcome}. Scores: {scores}."


def _say(line: str, stream: TextIO) -> None:
    """Names come from the file, so they may hold a terminal's control codes, or letters that it lacks."""
    printable = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)
    print(printable.encode(stream.encoding, "backslashreplace").decode(stream.encoding), file=stream)
