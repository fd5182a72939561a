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
_MACOS_LIMITS = (61_440, 24_576, 10_240)


def allow_many() -> None:
    if sys.platform != "win32":
        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS names no upper limit, and then refuses any that is above one of its own.
        for wanted in (most, *(each for each in _MACOS_LIMITS if each > now)):
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
                return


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
