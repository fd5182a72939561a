"""The deal of the day: one for each game, the same for everyone, against bots that always answer alike."""

import hmac
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import BrokenExecutor
from datetime import UTC, date, datetime, timedelta
from functools import partial
from itertools import count
from random import Random
from typing import NamedTuple

from app.errors import Busy
from app.rooms.actions import lifecycle, seating
from app.rooms.actions.draft import Draft
from app.rooms.bots.thinking import seeded_for
from app.rooms.keys import new_token, room_id_from, token_hash
from app.rooms.live import LiveRoom
from app.rooms.names import read_name
from app.rooms.registry import RoomRegistry
from app.store import daily
from app.store.devices import player_of
from engine.bots import choose_move
from engine.catalog import GAMES
from engine.entries import Move
from engine.game import AnyGame
from engine.options import Value
from engine.selfplay import play_match
from engine.sight import Level, Sight


class DailyRules(NamedTuple):
    options: Mapping[str, Value]
    bots: tuple[Level, ...]  # after the player, who has seat 0


def _now() -> datetime:
    return datetime.now(UTC)


def today() -> str:
    return _now().date().isoformat()


def run_of_days(played: Collection[str], day: str) -> int:
    """Up to that day; or, while it has not been played, up to the one before."""
    last = date.fromisoformat(day) - timedelta(day not in played)
    return next(back for back in count() if (last - timedelta(back)).isoformat() not in played)


class DailyDeals:
    def __init__(self, rooms: RoomRegistry, effort: float) -> None:
        self._rooms, self._effort = rooms, effort
        self._secret = ""
        self._bots_scores: dict[tuple[str, str], int] = {}  # by game and day

    async def _seed(self, *parts: str) -> str:
        self._secret = self._secret or await self._rooms.store.write(daily.deal_secret)
        return hmac.new(self._secret.encode(), " ".join(parts).encode(), "sha256").hexdigest()

    async def room_for(
        self, caller: str, name: object, game: AnyGame, rules: DailyRules, admit: Callable[[], None]
    ) -> LiveRoom:
        """The caller's room for today. `admit` may refuse the making of one."""
        store, day, name = self._rooms.store, today(), read_name(name)
        if begun := await store.read(daily.try_of, caller, game.id, day):
            return await self._rooms.open(begun.room_id)
        admit()
        options, nobody = game.options.read(rules.options), token_hash(new_token())
        chance = Random(f"{await self._seed(game.id, day)}/chance")  # as `play_match` deals from that seed
        deal = game.chance(game.start(options, 1 + len(rules.bots)), chance)
        assert deal is not None

        def set_up(draft: Draft) -> None:
            seating.sit(draft, caller, name)
            for level in rules.bots:
                seating.add_bot(draft, nobody, level)
            lifecycle.start(draft, nobody)

        # Two requests at once, as from a double tap, make the same room.
        room_id = room_id_from(await self._seed(game.id, day, (await store.read(player_of, caller)).id))
        room = lifecycle.new_room(game, options, nobody, [deal.to_json()], keeps_host=True)
        return await self._rooms.open_or_create(
            room._replace(id=room_id, purpose="daily", occasion=day), set_up
        )

    async def hard_bots_score(self, address: str, game: AnyGame, rules: DailyRules, day: str) -> int:
        """From the player's seat, against the same bots. Raises `Busy`."""
        if (game.id, day) not in self._bots_scores:
            job = (_play_from_seat_0, game.id, rules, day, await self._seed(game.id, day), self._effort)
            try:
                self._bots_scores[game.id, day] = await self._rooms.bots.searches.run(address, *job)
            except (TimeoutError, BrokenExecutor):
                raise Busy from None
        return self._bots_scores[game.id, day]


def _play_from_seat_0(game_id: str, rules: DailyRules, day: str, seed: str, effort: float) -> int:
    def play(level: Level, sight: Sight, _: Random) -> Move | None:
        return choose_move(game_id, level, sight, seeded_for(day, sight), effort)

    game, levels = GAMES[game_id], list[Level](["hard", *rules.bots])
    bots = [partial(play, level) for level in levels]
    return play_match(game, game.options.read(rules.options), bots, seed).result.scores[0]
