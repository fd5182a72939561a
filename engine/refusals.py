"""Saying no, with a code for programs and a sentence for people."""

import json


class Refusal(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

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
