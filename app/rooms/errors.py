"""The kinds of refusal that are not about the rules or a request's shape."""

from engine.refusals import Refusal


class Unidentified(Refusal):
    """The caller gave no token, or one that nobody holds."""


class NotAllowed(Refusal):
    """The caller is known, and this is not theirs to do."""


class NotFound(Refusal):
    pass


class TooLarge(Refusal):
    pass


class TooMany(Refusal):
    def __init__(self, code: str, message: str, retry_after: int) -> None:
        super().__init__(code, message)
        self.retry_after = retry_after


def no_such_room() -> NotFound:
    return NotFound("no_such_room", "There is no such room. It may have been deleted, or the code mistyped.")
