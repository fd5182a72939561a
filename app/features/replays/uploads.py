"""From what a stranger sent to a record that can be stored. All of this runs in a worker process."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import regex

from app.errors import TooLarge
from app.features.replays.queries import Upload, upload_of
from app.records.encoding import decode
from app.records.reader import Replayed, read_text
from app.rooms.names import LONGEST_NAME, read_name, same_name
from engine.record import record_of
from engine.refusals import Malformed

_NAME_READ = 400  # code points: more than the longest name can hold


class Sent(NamedTuple):
    data: bytes
    pasted: bool


class Checked(NamedTuple):
    upload: Upload
    more_followed: bool
    was_unicode: bool


def check(sent: Sent, most_entries: int) -> Checked:
    """The first record that was sent. Raises a `Refusal` that names the place and the cause."""
    decoded = decode(sent.data)
    verdicts = read_text(decoded.text, "Your text" if sent.pasted else "Your file")
    first = next(verdicts)
    if not isinstance(first, Replayed):
        raise Malformed("bad_record", first.message)
    match = first.match
    if not match.log:
        raise Malformed("empty_record", f'{first.place}: Its "log" is empty, so there is nothing to watch.')
    if match.seq > most_entries:
        message = f"{first.place}: Its log has {match.seq:,} entries, and the limit is {most_entries:,}."
        raise TooLarge("record_too_long", message)
    record = record_of(match.game, match.options, _tidy_names(first.record.players), match.log)
    if not match.result.finished:
        record = replace(record, cut_short=first.record.cut_short)
    upload = upload_of(record, match.result.scores)
    return Checked(upload, more_followed=next(verdicts, None) is not None, was_unicode=decoded.is_unicode)


def _tidy_names(written: Sequence[str]) -> list[str]:
    """Names as a room would allow them. A poor name is no reason to refuse a match."""
    names: list[str] = []
    for number, each in enumerate(written, 1):
        try:
            name = read_name(_shortened(each, LONGEST_NAME))
        except Malformed:
            name = f"Player {number}"
        if any(same_name(name, other) for other in names):
            name = f"{_shortened(name, LONGEST_NAME - 2)} {number}"
        names.append(name)
    return names


def _shortened(name: str, longest: int) -> str:
    characters = regex.findall(r"\X", " ".join(unicodedata.normalize("NFC", name[:_NAME_READ]).split()))
    return "".join(characters if len(characters) <= longest else [*characters[: longest - 1], "…"])
