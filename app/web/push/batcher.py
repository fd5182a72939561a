"""Pushing to the sockets that are out of date, a batch in each turn of the event loop."""

import asyncio
from itertools import islice
from typing import Protocol

from app.server.direct_writer import DirectWriter

# Rendering, compressing and writing each run faster many times in a row, since their code stays in the
# processor's cache. A much larger batch would keep its first readers waiting for no gain.
SOCKETS_IN_A_BATCH = 128


class Recipient(Protocol):
    def next_push(self) -> tuple[DirectWriter, bytes] | None:
        """What to send at once, if anything, and where. It never raises."""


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
        pushes = [push for recipient in recipients if (push := recipient.next_push())]
        for writer, text in pushes:
            writer.pack(text)
        for writer, _ in pushes:
            writer.flush()
