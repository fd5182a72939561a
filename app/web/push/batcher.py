"""Pushing to the sockets that are out of date, a batch in each turn of the event loop."""

import asyncio
from collections.abc import Callable
from itertools import islice
from typing import Protocol

from app.server.right_of_way import right_of_way

# A much larger batch would keep its first readers waiting for no gain.
SOCKETS_IN_A_BATCH = 128
# Other pushes may be whole pages, and a move that comes meanwhile waits for the batch.
SOCKETS_IN_A_LESSER_BATCH = 4


class Recipient(Protocol):
    """No room changes between these calls. None raises, so one socket's fault spares the rest."""

    def prepare(self) -> bool:
        """Work out what to show, if the socket can be written to now."""

    def next_push(self) -> bytes | None: ...

    def write(self, push: bytes) -> None: ...


class PushBatcher:
    """Pushes that show a person's move go first."""

    def __init__(self) -> None:
        self._moves = _Line(SOCKETS_IN_A_BATCH, lambda send: asyncio.get_running_loop().call_soon(send))
        self._others = _Line(SOCKETS_IN_A_LESSER_BATCH, lambda send: right_of_way().call_in_turn(send))

    def add(self, recipient: Recipient, shows_a_move: bool) -> None:
        (self._moves if shows_a_move else self._others).add(recipient)


class _Line:
    def __init__(self, at_once: int, schedule: Callable[[Callable[[], None]], object]) -> None:
        self._at_once, self._schedule = at_once, schedule
        self._waiting: dict[Recipient, None] = {}

    def add(self, recipient: Recipient) -> None:
        if not self._waiting:
            self._schedule(self._send_some)
        self._waiting[recipient] = None

    def _send_some(self) -> None:
        """The longest waiting first. Between two batches the loop reads moves, and the disk is kept busy."""
        recipients = list(islice(self._waiting, self._at_once))
        for recipient in recipients:
            del self._waiting[recipient]
        if self._waiting:
            self._schedule(self._send_some)
        # Three loops cost less than one, since each one's code stays in the processor's cache.
        ready = [recipient for recipient in recipients if recipient.prepare()]
        pushes = [recipient.next_push() for recipient in ready]
        for recipient, push in zip(ready, pushes, strict=True):
            if push:
                recipient.write(push)
