"""Saying no, with a code for programs and a sentence for people."""

import json


class Phrase(str):
    """Words of Cardtable's own, and so none of a visitor's: a page may put them in its reader's language."""

    __slots__ = ()


class Refusal(Exception):
    """With `values`, the message is given with a `%(place)s` for each, and is kept so as `template`."""

    def __init__(self, code: str, message: str, **values: object) -> None:
        self.code, self.template, self.values = code, message, values
        spelled = {place: f"{value:,}" if type(value) is int else value for place, value in values.items()}
        self.message = message % spelled if values else message
        super().__init__(code, self.message)

    def __str__(self) -> str:
        return self.message


class IllegalMove(Refusal):
    """A well-formed log entry that the rules do not allow now. The code names the rule."""


class Malformed(Refusal):
    """Input that has the wrong shape, whatever the state of play."""


def quoted(value: object, longest: int = 40) -> str:
    """Someone's input as it can be shown in a sentence: short, and printable whatever it held."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(value, default=str)
    return text if len(text) <= longest else text[:longest] + "…"
