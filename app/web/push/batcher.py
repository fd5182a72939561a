"""Pushing to the sockets that are out of date, a batch in each turn of the event loop."""

import asyncio
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import Protocol

# A batch takes each step of a push together: code runs faster many times in a row, since it stays in the
# processor's cache. A much larger batch would keep its first readers waiting for no gain.
SOCKETS_IN_A_BATCH = 128


class Recipient(Protocol):
    def push_in_steps(self) -> Iterator[None]:
        """No room changes between two steps. It never raises."""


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
        for _step in zip_longest(*[recipient.push_in_steps() for recipient in recipients]):
            pass
