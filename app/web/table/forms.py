"""Reading a move's form, where a number may come as text and a list of one as a bare value."""

from collections.abc import Mapping
from typing import TypeAlias

from app.numbers import as_whole_number
from engine.entries import malformed
from engine.refusals import Malformed, Phrase, quoted

Form: TypeAlias = Mapping[str, object]


def values(form: Form, name: str) -> list[object]:
    value = form.get(name, [])
    return value if isinstance(value, list) else [value]


def numbers(form: Form, name: str) -> list[int]:
    return [_number(value) for value in values(form, name)]


def some(chosen: list[object] | list[int], otherwise: Phrase) -> list[object]:
    if not chosen:
        raise malformed(otherwise)
    return list(chosen)


def one(chosen: list[object] | list[int], otherwise: Phrase) -> object:
    if len(chosen) != 1:
        raise malformed(otherwise)
    return chosen[0]


def unknown_move(form: Form) -> Malformed:
    return Malformed(
        "malformed_move", "There is no move %(move)s in this game.", move=quoted(form.get("move"))
    )


def _number(value: object) -> int:
    if (number := as_whole_number(value)) is None:
        raise Malformed("malformed_move", "%(place)s is not a place on the table.", place=quoted(value))
    return number
