"""From what a stranger sent to a record that can be stored. None of this runs on the event loop."""

import logging
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import regex
from python_multipart.multipart import Field, File, create_form_parser

from app.records.reader import Replayed, read_records
from app.rooms.errors import TooLarge
from app.rooms.wording import LONGEST_NAME, read_name, same_name
from app.store.replays import Upload, upload_of
from engine.record import record_of
from engine.refusals import Malformed

_MOST_PARTS = 8
_NAME_READ = 400  # code points: more than the longest name can hold

# It would log a sender's broken form as the server's own error. The sender is told instead.
logging.getLogger("python_multipart").setLevel(logging.CRITICAL)


class Sent(NamedTuple):
    data: bytes
    pasted: bool


class Checked(NamedTuple):
    upload: Upload
    more_followed: bool


def read_sent(content_type: str, body: bytes) -> Sent:
    """The part of a form that is called `record`, be it a file or text."""
    found: list[Sent] = []

    def on_field(field: Field) -> None:
        if field.field_name == b"record":
            found.append(Sent(field.value or b"", pasted=True))

    def on_file(file: File) -> None:
        if file.field_name == b"record":
            file.file_object.seek(0)
            found.append(Sent(file.file_object.read(), pasted=False))

    if content_type.lower().startswith("multipart/form-data"):
        limits = {"MAX_FIELDS": _MOST_PARTS, "MAX_MEMORY_FILE_SIZE": len(body)}
        try:
            parser = create_form_parser({"Content-Type": content_type.encode()}, on_field, on_file, limits)
            parser.write(body)
            parser.finalize()
        except ValueError:
            found.clear()
    if not found:
        raise Malformed("no_record", 'No record arrived. Send it as "record" in a multipart form.')
    return found[0]


def check(sent: Sent, most_entries: int) -> Checked:
    """The first record that was sent. Raises a `Refusal` that names the place and the cause."""
    verdicts = read_records(sent.data, "Your text" if sent.pasted else "Your file")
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
    return Checked(upload_of(record), more_followed=next(verdicts, None) is not None)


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
