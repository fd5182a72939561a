"""Bots think in other processes, so that no table waits for a search."""

import logging
import secrets
from random import Random

from app.server.workers import FairPool
from app.site_settings import SiteSettings
from engine.bots import choose_move
from engine.entries import Move
from engine.sight import LEVELS, Level, Sight

log = logging.getLogger("cardtable.bots")

NICENESS = 5
SEARCHING_LEVEL: Level = "hard"


def seeded_for(day: str, sight: Sight) -> Random:
    """So that a daily deal's bots answer the same moves in the same way."""
    return Random(f"{day}/{sight.seat}/{len(sight.events)}")


class Bots:
    """The other levels take a millisecond or so, and have a worker where they never wait for a search."""

    def __init__(self, settings: SiteSettings) -> None:
        self._settings = settings
        self.searches = FairPool(settings.bot_workers, NICENESS, settings.bot_timeout)
        self._quick = FairPool(1, 0, settings.bot_timeout)

    async def choose(
        self, address: str, game_id: str, level: Level, sight: Sight, day: str | None = None
    ) -> Move | None:
        """A level that fails gives way to the one below it. The thinking is charged to `address`."""
        if not sight.legal:
            return None
        rng = seeded_for(day, sight) if day else Random(secrets.randbits(64))
        for attempt in reversed(LEVELS[1 : LEVELS.index(level) + 1]):
            pool = self.searches if attempt == SEARCHING_LEVEL else self._quick
            try:
                move = await pool.run(
                    address, choose_move, game_id, attempt, sight, rng, self._settings.bot_effort
                )
            except Exception as fault:
                log.warning("The %s bot of %s failed with %s.", attempt, game_id, type(fault).__name__)
            else:
                if move in sight.legal or (move is None and sight.may_pass):
                    return move
        return choose_move(game_id, "random", sight, rng)

    def close(self) -> None:
        self.searches.close()
        self._quick.close()
