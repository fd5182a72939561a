"""Work that a server does by itself, and tries again in its next round."""

from collections.abc import Awaitable, Callable

from app.errors import report_fault
from app.store.errors import Unavailable


async def guarded(work: Callable[[], Awaitable[None]], name: str = "Housekeeping") -> bool:
    """Returns whether the work was done."""
    try:
        await work()
    except Unavailable:
        return False  # the store has logged it
    except Exception as fault:
        report_fault(name, fault)
        return False
    return True
