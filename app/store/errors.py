"""How the database can fail."""

import logging

from sqlalchemy.exc import DBAPIError

from engine.refusals import Phrase, Refusal

log = logging.getLogger("cardtable.store")


class Unavailable(Refusal):
    """The database did not answer. A write that ends this way may or may not have been saved."""

    def __init__(self) -> None:
        super().__init__(
            "unavailable", Phrase("The server cannot reach its database just now. Try again in a moment.")
        )


class UnusableDatabase(Refusal):
    """The database cannot be opened, for a reason that its operator must put right."""

    def __init__(self, message: str) -> None:
        super().__init__("bad_database", message)


class DatabaseInUse(UnusableDatabase):
    """A server has it to itself."""


class VersionConflict(Exception):
    """Someone else changed the room first."""


def cause_of(error: Exception) -> str:
    """The driver's own words, on one line and without the statement's parameters, which may hold cards."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    return str(cause).strip().partition("\n")[0]


def unavailable(error: Exception) -> Unavailable:
    """The operator is told the cause, and the player is not."""
    log.warning("The database is unavailable: %s", cause_of(error))
    return Unavailable()


class RoomExists(Exception):
    """A room could not be made, because there is one with its id."""
