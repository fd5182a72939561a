"""The tournaments of a site. The database alone decides between two changes, so any server can make one."""

import asyncio
import secrets
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from time import monotonic
from typing import NamedTuple
from weakref import WeakValueDictionary

from app.errors import Busy, NotFound, report_fault
from app.rooms.keys import room_id_in
from app.rooms.registry import RoomRegistry
from app.server.workers import FairPool
from app.server.pacer import Pacer
from app.site_settings import SiteSettings
from app.store import tournaments
from app.store.errors import Unavailable, VersionConflict
from app.features.tournaments.values import Bye, EntrantId, Table, Tournament
from app.store.values import Change
from app.features.tournaments import pairing
from app.features.tournaments.actions import Act
from app.features.tournaments.state import TournamentState
from app.features.tournaments.rooms import new_table
from engine.refusals import Refusal

MOST_KEPT = 200


class _Step(NamedTuple):
    tournament: Tournament
    new_rooms: Sequence[Change] = ()


@dataclass
class _Kept:
    state: TournamentState
    read_at: float = field(default_factory=monotonic)


class Tournaments:
    def __init__(self, rooms: RoomRegistry, settings: SiteSettings) -> None:
        self._rooms, self._store, self._settings = rooms, rooms.store, settings
        self._pool, self._pacer = FairPool(1, 0, settings.bot_timeout), Pacer()
        self._kept: OrderedDict[str, _Kept] = OrderedDict()
        self._locks: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

    async def create(self, tournament: Tournament) -> None:
        await self._store.write(tournaments.save, None, tournament)

    async def open(self, typed_id: str, most_age: float = 0) -> TournamentState:
        """As it stood no longer ago than that, so that a crowd shares one read. Raises `NotFound`."""
        tournament_id, wanted_since = room_id_in(typed_id) or "", monotonic() - most_age
        async with self._lock("reading", tournament_id):
            kept = self._kept.get(tournament_id)
            if kept is None or kept.read_at <= wanted_since:
                known, read_at = kept.state.tournament if kept else None, monotonic()
                found = await self._store.read(tournaments.load, tournament_id, known)
                if found is None:
                    raise NotFound(
                        "no_such_tournament", "There is no such tournament. Its link may be cut short."
                    )
                kept = _Kept(kept.state if kept and found is known else TournamentState(found), read_at)
            self._kept[tournament_id] = kept
            self._kept.move_to_end(tournament_id)
            if len(self._kept) > MOST_KEPT:
                self._kept.popitem(last=False)
            return kept.state

    async def change(
        self, tournament_id: str, tokens: Sequence[str], action: Callable[[Act], Tournament]
    ) -> TournamentState:
        async def step(act: Act) -> _Step:
            return _Step(action(act))

        return await self._change(tournament_id, tokens, step)

    async def start_round(
        self,
        tournament_id: str,
        tokens: Sequence[str],
        number: int,
        address: str,
        admit: Callable[[int], None],
    ) -> TournamentState:
        """All its tables are saved in one transaction. `admit` may refuse that many."""

        async def step(act: Act) -> _Step:
            _require_next_round(act, number)
            state, tournament = act.state, act.tournament
            paired = await self._pair(state, address)
            if paired is None:
                return _Step(tournament._replace(out_of_pairs=True))
            admit(len(paired.tables))
            seatings = [_with_bots(each, state.table_size) for each in paired.tables]
            made = (new_table(self._rooms, state, seats) for seats in seatings)
            rooms = [room async for room in self._pacer.in_slices(address, made)]
            tables = (
                Table(room.after.id, number, at, seats)
                for at, (room, seats) in enumerate(zip(rooms, seatings, strict=True), 1)
            )
            byes = () if paired.bye is None else (Bye(number, paired.bye),)
            started = tournament._replace(
                round=number, tables=(*tournament.tables, *tables), byes=tournament.byes + byes
            )
            return _Step(started, rooms)

        # Once begun it goes on, even if the organiser's connection does not.
        return await asyncio.shield(self._change(tournament_id, tokens, step, address))

    async def _change(
        self,
        tournament_id: str,
        tokens: Sequence[str],
        step: Callable[[Act], Awaitable[_Step]],
        address: str = "",
    ) -> TournamentState:
        async with self._lock("changing", tournament_id):
            while True:
                state = await self.open(tournament_id)
                before, (after, new_rooms) = state.tournament, await step(Act(state, tokens, self._settings))
                if after == before:
                    return state
                with suppress(VersionConflict):
                    after = after._replace(version=before.version + 1)
                    touched = await self._store.write(tournaments.save, before, after, new_rooms)
                    break
        async for saved in self._pacer.in_slices(address, new_rooms):
            live = self._rooms.adopt(saved)
            live.address = address
            live.review()
        await self._rooms.catch_up(touched)
        return await self.open(tournament_id)

    async def _pair(self, state: TournamentState, address: str) -> pairing.Pairing | None:
        tournament, rng = state.tournament, Random(secrets.randbits(64))
        earlier = [[each for each in table.entrants if each is not None] for table in tournament.tables]
        points = {each.entrant: each.points for each in state.standings if not each.has_gone}
        if state.has_too_few:
            return None
        try:
            if state.is_duel:
                byes = [bye.entrant for bye in tournament.byes]
                return await self._pool.run(address, pairing.swiss, points, earlier, byes, rng)
            return await self._pool.run(
                address, pairing.mixed_tables, list(points), state.table_size, earlier, rng
            )
        except (TimeoutError, BrokenExecutor):
            raise Busy from None

    def _lock(self, purpose: str, tournament_id: str) -> asyncio.Lock:
        return self._locks.setdefault((purpose, tournament_id), asyncio.Lock())

    async def keep_timers_running(self) -> None:
        """Open the tables that were in play when this server started, or that one which died had made."""
        while True:
            try:
                for room_id in await self._store.read(tournaments.timed_tables_in_play):
                    (await self._rooms.open(room_id)).review()
            except Unavailable:
                pass  # logged by the store
            except Exception as fault:
                report_fault("Opening tournaments' tables", fault)
            await asyncio.sleep(self._settings.sweep_every)

    def close(self) -> None:
        self._pool.close()


def _require_next_round(act: Act, number: int) -> None:
    act.require_organiser()
    state, last = act.state, act.tournament.round
    if number != last + 1:
        raise Refusal("not_next_round", "The next round is number %(round)s.", round=last + 1)
    if state.playing:
        raise Refusal("still_playing", "Some tables are still playing. Wait for them, or end them.")
    if state.status == "finished":
        raise Refusal("tournament_over", "The tournament is over. Add a round to go on.")
    if not last and state.has_too_few:
        raise Refusal("not_enough_players", "Too few have entered to start.")


def _with_bots(entrants: Sequence[EntrantId], size: int) -> tuple[EntrantId | None, ...]:
    seats = [*entrants, *[None] * (size - len(entrants))]
    return tuple(Random(secrets.randbits(64)).sample(seats, size))
