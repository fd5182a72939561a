"""Pushing to every socket that is out of date, once in each turn of the event loop."""

import asyncio
from typing import Protocol

from app.server.direct_writer import DirectWriter

# Rendering, compressing and writing each run faster many times in a row, since their code stays in the
# processor's cache. A much larger batch would keep its first readers waiting for no gain.
SOCKETS_IN_A_BATCH = 128


class Recipient(Protocol):
    def next_push(self) -> tuple[DirectWriter, str] | None:
        """What to send at once, if anything, and where. It never raises."""


class PushBatcher:
    def __init__(self) -> None:
        self._waiting: dict[Recipient, None] = {}

    def add(self, recipient: Recipient) -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self._send_all)
        self._waiting[recipient] = None

    def _send_all(self) -> None:
        waiting, self._waiting = list(self._waiting), {}
        for first in range(0, len(waiting), SOCKETS_IN_A_BATCH):
            recipients = waiting[first : first + SOCKETS_IN_A_BATCH]
            pushes = [push for recipient in recipients if (push := recipient.next_push())]
            for writer, text in pushes:
                writer.pack(text)
            for writer, _ in pushes:
                writer.flush()
