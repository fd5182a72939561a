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
from engine.refusals import Malformed, quoted
from engine.selfplay import play_match
from engine.sight import Level, Sight

DAILY = "daily"  # the feature, its kind of room, and the keeper of its secrets
FURTHEST_BEHIND, FURTHEST_AHEAD = timedelta(hours=-12), timedelta(hours=14)  # of the time zones, from UTC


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
    """In UTC, for someone who has not said which day it is for them."""
    return _now().date().isoformat()


def days_in_progress() -> tuple[str, str]:
    """The earliest and the latest date that is today somewhere on earth."""
    return (_now() + FURTHEST_BEHIND).date().isoformat(), (_now() + FURTHEST_AHEAD).date().isoformat()


def read_day(typed: str | None) -> str:
    try:
        return date.fromisoformat(typed).isoformat() if typed else today()
    except ValueError:
        raise Malformed(
            "bad_date", "A date is written like 2030-01-31, and not like %(typed)s.", typed=quoted(typed)
        ) from None


def is_today_somewhere(day: str) -> bool:
    earliest, latest = days_in_progress()
    return earliest <= day <= latest


def run_of_days(played: Collection[str], day: str) -> int:
    """Up to that day; or, while it has not been played, up to the one before."""
    numbers = {date.fromisoformat(each).toordinal() for each in played}
    last = date.fromisoformat(day).toordinal() - (day not in played)
    return next(back for back in count() if last - back not in numbers)


def play_from_seat_0(game_id: str, rules: DailyRules, day: str, seed: str, effort: float) -> int:
    def play(level: Level, sight: Sight, _: Random) -> Move | None:
        return choose_move(game_id, level, sight, seeded_for(day, sight), effort)

    game, levels = GAMES[game_id], list[Level](["hard", *rules.bots])
    bots = [partial(play, level) for level in levels]
    return play_match(game, game.options.read(rules.options), bots, seed).result.scores[0]
