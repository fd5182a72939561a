"""The kinds of refusal that are not about the rules or a request's shape, and logging a fault."""

import logging
import traceback

from engine.refusals import Phrase, Refusal

log = logging.getLogger("cardtable.rooms")


class Unidentified(Refusal):
    """The caller gave no token, or one that nobody holds."""


class NotAllowed(Refusal):
    """The caller is known, and this is not theirs to do."""


class NotFound(Refusal):
    pass


class TooLarge(Refusal):
    pass


class TooMany(Refusal):
    def __init__(self, code: str, message: str, retry_after: int, **values: object) -> None:
        super().__init__(code, message, **values)
        self.retry_after = retry_after


class Busy(Refusal):
    """More is waiting than the server can serve soon."""

    retry_after = 2

    def __init__(self) -> None:
        super().__init__("busy", Phrase("The server is very busy just now. Try again in a moment."))


class ServerFault(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "server_fault", Phrase("Something went wrong on our side. Every move that you saw is safe.")
        )


def no_token() -> Unidentified:
    return Unidentified("no_token", "That needs a token, or in a browser a cookie, and none came with it.")


def barred() -> NotAllowed:
    return NotAllowed(
        "barred",
        "After a report, whoever runs this site has barred your network for up to a week from making "
        "anything public: listing a room, chatting in a listed one, giving a title, or uploading. "
        "You can still play with friends and with bots.",
    )


def nothing_here() -> NotFound:
    return NotFound("not_found", "There is nothing at this address.")


def no_such_room() -> NotFound:
    return NotFound("no_such_room", "There is no such room. It may have been deleted, or the code mistyped.")


def report_fault(where: str, fault: BaseException) -> None:
    """Log where a fault arose, but not its message, which could hold a hidden card or a token."""
    trace = "".join(traceback.format_tb(fault.__traceback__)).rstrip()
    log.error("%s failed with %s\n%s", where, type(fault).__name__, trace)
