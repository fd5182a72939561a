"""From a file's text to the JSON values in it, each with the line where it starts."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.refusals import Malformed

_HEADING_KEY = r'"(?:format|game|options|players|log)"\s*:'
# At the start of a line, or straight after another record where a file without a last newline was joined on.
_RECORD_OPENING = re.compile(rf"(?:^|(?<=\}}))(?=\{{\s*{_HEADING_KEY})", re.IGNORECASE | re.MULTILINE)
_WHOLE_RECORD = re.compile(rf"\s*\{{(?=.*{_HEADING_KEY}).*\}}$", re.IGNORECASE)
_LINE_END = re.compile(r"\r\n?|\n")
# Each of several joined files may start with one. The second form is a UTF-8 one, read as Windows-1252.
_BYTE_ORDER_MARK = re.compile("^(?:\ufeff|ï»¿)")
_CODE_FENCE = re.compile(r"```\w*")  # around a record that was copied from a chat
# Strings come first, so that the other two match only between strings.
_STRING_LITERAL_OR_SPACE = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|(true|false|null)|[^\S\n ]', re.IGNORECASE)

# Python refuses to read integers of thousands of digits. Cut short, they are still beyond any seat or slot.
_MOST_DIGITS = 100

_CAUSES = {
    "Expecting property name": "a name in straight double quotes was expected",
    "Expecting ',' delimiter": "a comma or a closing bracket was expected",
    "Expecting ':' delimiter": "a colon was expected",
    "Expecting value": "a value was expected",
    "Extra data": "the record should have ended",
    "Invalid control character": "a closing quote was expected",
    "Invalid \\": "a backslash must start an escape",
}


class BrokenJson(Malformed):
    def __init__(self, message: str, line: int, column: int | None = None) -> None:
        super().__init__("not_json", message)
        self.line = line
        self.column = column


class Passage(NamedTuple):
    """The stretch of a file that should be one record."""

    line: int  # from 1
    text: str

    def parse(self) -> object:
        """Raises `BrokenJson`."""
        try:
            return _loads(self.text)
        except json.JSONDecodeError as error:
            raise BrokenJson(_cause(error), self.line + error.lineno - 1, error.colno) from None
        except RecursionError:
            raise BrokenJson("Its brackets are nested too deeply to be a record.", self.line) from None

    def is_json(self) -> bool:
        try:
            self.parse()
        except BrokenJson:
            return False
        return True

    def split_lines(self) -> list["Passage"]:
        lines = enumerate(self.text.split("\n"), self.line)
        return [Passage(number, text.rstrip()) for number, text in lines if text.strip()]


def passages(text: str) -> Iterator[Passage]:
    """One for each record, whether records take a line each or are spread over many."""
    whole = _trimmed("\n".join(_lines(text)))
    if not whole.text:
        return
    if whole.is_json():
        yield whole
        return
    lines = whole.split_lines()
    one_a_line = lines[0].is_json() or any(_WHOLE_RECORD.match(line.text) for line in lines)
    for section in _split_at_openings(whole):
        # Where records take a line each, so does whatever is broken.
        if one_a_line and "\n" in section.text and not section.is_json():
            yield from section.split_lines()
        else:
            yield section


def _trimmed(text: str) -> Passage:
    """Without blank lines around it. Indentation stays, so that columns are true."""
    skipped = text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1
    return Passage(1 + text.count("\n", 0, skipped), text[skipped:].rstrip())


def _split_at_openings(whole: Passage) -> Iterator[Passage]:
    line = whole.line
    for text in filter(None, _RECORD_OPENING.split(whole.text)):
        yield Passage(line, text.rstrip())
        line += text.count("\n")


def _lines(text: str) -> list[str]:
    lines = (_BYTE_ORDER_MARK.sub("", line) for line in _LINE_END.split(text.rstrip("\x1a")))
    return ["" if _CODE_FENCE.fullmatch(line.strip()) else line for line in lines]


def _loads(text: str) -> object:
    try:
        return json.loads(text, parse_int=_integer)
    except json.JSONDecodeError:
        return json.loads(_STRING_LITERAL_OR_SPACE.sub(_as_json, text), parse_int=_integer)


def _as_json(found: re.Match[str]) -> str:
    """`TRUE` as `true`, and a pasted no-break space as a space. Lengths stay, and so do columns."""
    string, literal = found.groups()
    return string or (literal.lower() if literal else " ")


def _integer(digits: str) -> int:
    return int(digits[:_MOST_DIGITS])


def _cause(error: json.JSONDecodeError) -> str:
    if error.pos >= len(error.doc) or error.msg.startswith("Unterminated"):
        return "The record breaks off here: a closing quote or bracket is missing."
    if error.msg.startswith("Illegal trailing") or (
        error.doc[error.pos] in "]}" and error.doc[: error.pos].rstrip().endswith(",")
    ):
        return "This is not JSON: remove the comma before the closing bracket."
    cause = next((words for start, words in _CAUSES.items() if error.msg.startswith(start)), error.msg)
    found = error.doc[error.pos :].partition("\n")[0][:12]
    return f"This is not JSON: {cause} at {repr(found) if found else 'the end of the line'}."
