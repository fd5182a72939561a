"""The time. Durations are measured with `now`, so that setting the system's clock disturbs no table."""

import time

SECOND, MINUTE, HOUR, DAY = 1, 60, 60 * 60, 24 * 60 * 60

_STARTED = time.time() - time.monotonic()


def now() -> float:
    """Seconds since 1970, by the system's clock as it stood at the start. It never jumps."""
    return _STARTED + time.monotonic()


def system_clock_ahead() -> float:
    """How far the system's clock has been moved since the start. Other servers go by that clock."""
    return time.time() - now()


# After a jump there is no telling which clock is right. What is stored is dated by the later and aged
# by the earlier, so that nothing is deleted before its time.
def latest_date() -> float:
    return max(now(), time.time())


def earliest_date() -> float:
    return min(now(), time.time())


def in_utc(moment: float) -> str:
    """As 2030-01-31T18:00:00Z."""
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(moment))
