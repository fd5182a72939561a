"""File descriptors, of which each connection takes one."""

import logging
import math
import os
import sys
from contextlib import suppress
from time import monotonic

if sys.platform != "win32":
    import resource

log = logging.getLogger("cardtable.server")

# Kept back from connections, for the database, the static files and the workers.
RESERVE = 64
SECONDS_BETWEEN_WARNINGS = 60


def allow_many() -> None:
    if sys.platform != "win32":
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


class DescriptorWatch:
    """uvloop drops the connections that it has no descriptor for, and says nothing."""

    def __init__(self) -> None:
        self._warned_at = -math.inf

    def are_short(self) -> bool:
        """Also tells the log."""
        if sys.platform == "win32":
            return False
        limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        if limit == resource.RLIM_INFINITY or _lowest_free() < limit - min(RESERVE, limit // 4):
            return False
        if monotonic() > self._warned_at + SECONDS_BETWEEN_WARNINGS:
            self._warned_at = monotonic()
            log.warning(
                "Too many open files: the server is near its limit of %d file descriptors, and turns new "
                "connections away. Raise the limit with `ulimit -n`, or LimitNOFILE under systemd.",
                limit,
            )
        return True


def _lowest_free() -> float:
    try:
        descriptor = os.open(os.devnull, os.O_RDONLY)
    except OSError:
        return math.inf
    os.close(descriptor)
    return descriptor
