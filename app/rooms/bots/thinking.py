"""Bots think in other processes, so that no table waits for a search."""

import logging
import secrets
from random import Random

from app.server.workers import QUICK_BOT, SEARCHING_BOT, Workers
from engine.bots import choose_move
from engine.entries import Move
from engine.sight import LEVELS, Level, Sight

log = logging.getLogger("cardtable.bots")

# The other levels take a millisecond or so, and must never wait for a search.
SEARCHING_LEVEL: Level = "hard"


def seeded_for(seed: str, sight: Sight) -> Random:
    """With it, a bot answers the same moves in the same way."""
    return Random(f"{seed}/{sight.seat}/{len(sight.events)}")


class Bots:
    def __init__(self, workers: Workers, effort: float) -> None:
        self._workers, self._effort = workers, effort

    async def choose(
        self, address: str, game_id: str, level: Level, sight: Sight, seed: str | None = None
    ) -> Move | None:
        """A level that fails gives way to the one below it. The thinking is charged to `address`."""
        if not sight.legal:
            return None
        rng = seeded_for(seed, sight) if seed else Random(secrets.randbits(64))
        for attempt in reversed(LEVELS[1 : LEVELS.index(level) + 1]):
            work = SEARCHING_BOT if attempt == SEARCHING_LEVEL else QUICK_BOT
            try:
                move = await self._workers.run(
                    work, address, choose_move, game_id, attempt, sight, rng, self._effort
                )
            except Exception as fault:
                log.warning("The %s bot of %s failed with %s.", attempt, game_id, type(fault).__name__)
            else:
                if move in sight.legal or (move is None and sight.may_pass):
                    return move
        return choose_move(game_id, "random", sight, rng)
