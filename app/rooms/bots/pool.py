"""Bots think in other processes, so that no table waits for a search."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from random import Random
from typing import Any, TypeVar

from app.server.workers import stop_now, worker_pool
from app.settings import Settings
from engine.bots import choose_move
from engine.entries import Move
from engine.sight import LEVELS, Level, Sight

log = logging.getLogger("cardtable.bots")
ResultT = TypeVar("ResultT")

NICENESS = 5


class BotPool:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._pool: ProcessPoolExecutor | None = None  # started by the first bot

    async def choose(self, game_id: str, level: Level, sight: Sight) -> Move | None:
        """A level that fails gives way to the one below it."""
        if not sight.legal:
            return None
        rng = Random(secrets.randbits(64))
        for attempt in reversed(LEVELS[1 : LEVELS.index(level) + 1]):
            try:
                move = await self.run(choose_move, game_id, attempt, sight, rng, self._settings.bot_effort)
            except Exception as fault:
                log.warning("The %s bot of %s failed with %s.", attempt, game_id, type(fault).__name__)
            else:
                if move in sight.legal or (move is None and sight.may_pass):
                    return move
        return choose_move(game_id, "random", sight, rng)

    async def run(self, search: Callable[..., ResultT], *args: Any) -> ResultT:
        pool = self._pool = self._pool or worker_pool(self._settings.bot_workers, NICENESS)
        try:
            async with asyncio.timeout(self._settings.bot_timeout):
                return await asyncio.get_running_loop().run_in_executor(pool, search, *args)
        except BrokenExecutor:
            if self._pool is pool:
                self.close()
            raise

    def close(self) -> None:
        if self._pool:
            stop_now(self._pool)
            self._pool = None
