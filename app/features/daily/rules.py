"""Which deal is today's, and how it is played."""

from collections.abc import Collection, Mapping
from datetime import UTC, date, datetime, timedelta
from functools import partial
from itertools import count
from random import Random
from typing import NamedTuple

from app.rooms.bots.thinking import seeded_for
from app.store.policy import ARRANGED, Policy, Secret
from engine.bots import choose_move
from engine.catalog import GAMES
from engine.entries import Move
from engine.options import Value
from engine.selfplay import play_match
from engine.sight import Level, Sight

DAILY = "daily"  # the feature, its kind of room, and the keeper of its secrets


class DailyRules(NamedTuple):
    """Among the `extras` of the kit of a game that has a daily deal."""

    options: Mapping[str, Value]
    bots: tuple[Level, ...]  # after the player, who has seat 0


class Deal(NamedTuple):
    game: str
    day: str

    @property
    def policy(self) -> Policy:
        return ARRANGED._replace(
            may_forfeit=False, bots_seed=self.day, secret=Secret(DAILY, f"{self.game} {self.day}")
        )


def _now() -> datetime:
    return datetime.now(UTC)


def today() -> str:
    return _now().date().isoformat()


def run_of_days(played: Collection[str], day: str) -> int:
    """Up to that day; or, while it has not been played, up to the one before."""
    last = date.fromisoformat(day) - timedelta(day not in played)
    return next(back for back in count() if (last - timedelta(back)).isoformat() not in played)


def play_from_seat_0(game_id: str, rules: DailyRules, day: str, seed: str, effort: float) -> int:
    def play(level: Level, sight: Sight, _: Random) -> Move | None:
        return choose_move(game_id, level, sight, seeded_for(day, sight), effort)

    game, levels = GAMES[game_id], list[Level](["hard", *rules.bots])
    bots = [partial(play, level) for level in levels]
    return play_match(game, game.options.read(rules.options), bots, seed).result.scores[0]
