"""Pushing to the sockets that are out of date, a batch in each turn of the event loop."""

import asyncio
from itertools import islice
from typing import Protocol

# A much larger batch would keep its first readers waiting for no gain.
SOCKETS_IN_A_BATCH = 128


class Recipient(Protocol):
    """No room changes between these calls. None raises, so one socket's fault spares the rest."""

    def prepare(self) -> bool:
        """Work out what to show, if the socket can be written to now."""

    def next_push(self) -> bytes | None: ...

    def write(self, push: bytes) -> None: ...


class PushBatcher:
    def __init__(self) -> None:
        self._waiting: dict[Recipient, None] = {}

    def add(self, recipient: Recipient) -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self._send_some)
        self._waiting[recipient] = None

    def _send_some(self) -> None:
        """The longest waiting first. Between two batches the loop reads moves, and the disk is kept busy."""
        recipients = list(islice(self._waiting, SOCKETS_IN_A_BATCH))
        for recipient in recipients:
            del self._waiting[recipient]
        if self._waiting:
            asyncio.get_running_loop().call_soon(self._send_some)
        # Three loops cost less than one, since each one's code stays in the processor's cache.
        ready = [recipient for recipient in recipients if recipient.prepare()]
        pushes = [recipient.next_push() for recipient in ready]
        for recipient, push in zip(ready, pushes, strict=True):
            if push:
                recipient.write(push)
