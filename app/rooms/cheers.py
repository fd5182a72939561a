"""Spectators' cheers. A crowd's are gathered, and saved as one change now and then."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress

from engine.refusals import Refusal


class CheerBox:
    def __init__(self, gap: float) -> None:
        self._gap = gap
        self._unsaved: Counter[str] = Counter()
        self._saving: asyncio.Task[None] | None = None

    def add(self, kind: str, save: Callable[[Counter[str]], Awaitable[None]]) -> None:
        self._unsaved[kind] += 1
        if self._saving is None:
            self._saving = asyncio.create_task(self._keep_saving(save))

    async def _keep_saving(self, save: Callable[[Counter[str]], Awaitable[None]]) -> None:
        try:
            while self._unsaved:
                counts, self._unsaved = self._unsaved, Counter()
                with suppress(Refusal):  # the match, or the database, has gone
                    await save(counts)
                await asyncio.sleep(self._gap)
        finally:
            self._saving = None
