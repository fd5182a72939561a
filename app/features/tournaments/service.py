"""The tournaments of a site. The database alone decides between two changes, so any server can make one."""

import asyncio
import secrets
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from time import monotonic
from typing import NamedTuple
from weakref import WeakValueDictionary

from app.clock import HOUR
from app.errors import Busy, NotFound
from app.features.tournaments import actions, pairing, queries, rooms
from app.features.tournaments.actions import Act
from app.features.tournaments.attendance import Attendance
from app.features.tournaments.settings import TournamentSettings
from app.features.tournaments.state import TournamentState
from app.features.tournaments.values import Bye, EntrantId, Table, Tournament, scope_of
from app.players.callers import Caller, ids_of
from app.rooms.actions import lifecycle
from app.rooms.housekeeping import Expiry
from app.rooms.keys import room_id_in
from app.server.pacer import Pacer
from app.server.workers import FOR_A_VISITOR
from app.store import maintenance
from app.store.errors import Unavailable, VersionConflict
from app.store.values import Change, PlayerId
from app.web.moderation import MAKER
from app.web.site import Site
from engine.refusals import Phrase, Refusal

MOST_KEPT = 200


class _Step(NamedTuple):
    tournament: Tournament
    new_rooms: Sequence[Change] = ()


class Briefing(NamedTuple):
    """What the organiser should know before another round."""

    missing: tuple[EntrantId, ...] = ()
    can_pair: bool = True


@dataclass
class _Kept:
    state: TournamentState
    read_at: float = field(default_factory=monotonic)


class Tournaments:
    def __init__(self, site: Site) -> None:
        self._rooms, self._store, self._workers, self._pacer = site.rooms, site.store, site.workers, Pacer()
        self._warden = site.warden
        self.settings = site.settings.of(TournamentSettings)
        self._made = site.limits.rate(
            self.settings.tournaments_per_hour,
            HOUR,
            "too_many_tournaments",
            Phrase("Too many tournaments: the limit is %(most)s an hour. Wait and try again."),
        )
        self._tables = site.limits.rate(
            self.settings.tables_per_hour,
            HOUR,
            "too_many_tables",
            Phrase("Too many tables: the limit is %(most)s an hour. Wait and try again."),
        )
        self.attendance = Attendance(site.store, self.settings.entrant_away_after)
        self._kept: OrderedDict[str, _Kept] = OrderedDict()
        self._locks: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

    async def create(self, plan: actions.Plan, organiser: PlayerId, address: str) -> Tournament:
        tournament = actions.new_tournament(plan, organiser, self.settings)
        if tournament.title:
            self._warden.require_allowed(address)
        self._made.count(address)
        await self._store.write(queries.save, None, tournament)
        if tournament.title:
            await self._warden.note(scope_of(tournament.id), {MAKER: address})
        return tournament

    async def open(self, typed_id: str, most_age: float = 0) -> TournamentState:
        """As it stood no longer ago than that, so that a crowd shares one read. Raises `NotFound`."""
        tournament_id, wanted_since = room_id_in(typed_id) or "", monotonic() - most_age
        async with self._lock("reading", tournament_id):
            kept = self._kept.get(tournament_id)
            if kept is None or kept.read_at <= wanted_since:
                known, read_at = kept.state.tournament if kept else None, monotonic()
                found = await self._store.read(queries.load, tournament_id, known)
                if found is None:
                    raise NotFound(
                        "no_such_tournament",
                        "There is no such tournament. It may have been deleted, or its link cut short.",
                    )
                kept = _Kept(kept.state if kept and found is known else TournamentState(found), read_at)
            self._kept[tournament_id] = kept
            self._kept.move_to_end(tournament_id)
            if len(self._kept) > MOST_KEPT:
                self._kept.popitem(last=False)
            return kept.state

    async def change(
        self, tournament_id: str, caller: Caller | None, action: Callable[[Act], Tournament]
    ) -> TournamentState:
        async def step(act: Act) -> _Step:
            return _Step(action(act))

        return await self._change(tournament_id, caller, step)

    async def start_round(
        self,
        tournament_id: str,
        caller: Caller | None,
        number: int,
        address: str,
    ) -> TournamentState:
        """All its tables are saved in one transaction."""

        async def step(act: Act) -> _Step:
            _require_next_round(act, number)
            state, tournament = act.state, act.tournament
            paired = await self._pair(state, address, tournament.rounds - tournament.round)
            if paired is None:
                return _Step(tournament._replace(out_of_pairs=True))
            self._tables.count(address, len(paired.tables))
            seatings = [_with_bots(each, state.table_size) for each in paired.tables]
            made = (rooms.new_table(self._rooms, state, seats) for seats in seatings)
            new_rooms = [room async for room in self._pacer.in_slices(address, made)]
            tables = (
                Table(room.after.id, number, at, seats)
                for at, (room, seats) in enumerate(zip(new_rooms, seatings, strict=True), 1)
            )
            byes = () if paired.bye is None else (await self._bye(state, number, paired.bye),)
            started = tournament._replace(
                round=number, tables=(*tournament.tables, *tables), byes=tournament.byes + byes
            )
            return _Step(started, new_rooms)

        # Once begun it goes on, even if the organiser's connection does not.
        return await asyncio.shield(self._change(tournament_id, caller, step, address))

    async def _bye(self, state: TournamentState, number: int, entrant: EntrantId) -> Bye:
        missing = await self.attendance.missing(state, grace=self.settings.request_presence)
        return Bye(number, entrant, is_missed=entrant in missing)

    async def attend(self, state: TournamentState, caller: Caller | None) -> TournamentState:
        """Note that the caller is there, which earns them any bye that is waiting."""
        entrant = state.role_of(caller).entrant
        await self.attendance.note(state, entrant)
        if state.is_missing_a_bye(entrant):
            with suppress(Unavailable):  # the standings can still be read
                return await self.change(state.tournament.id, caller, actions.take_up_bye)
        return state

    async def briefing(self, act: Act, address: str) -> Briefing:
        state = act.state
        if not act.role.is_organiser or state.playing:
            return Briefing()
        if "can_pair" not in state.cache:
            with suppress(Busy):
                state.cache["can_pair"] = await self._can_pair(state, address)
        return Briefing(await self.attendance.missing(state), state.cache.get("can_pair", True))

    async def _can_pair(self, state: TournamentState, address: str) -> bool:
        """No worker is needed while each has yet to meet most of the field."""
        played = state.tournament.round
        if not played or not state.is_duel or len(state.present) > 2 * played + 2:
            return not (played and state.has_too_few)
        return await self._pair(state, address, rounds_left=1) is not None

    async def delete(
        self,
        tournament_id: str,
        caller: Caller | None,
        finish: Callable[[Act], Tournament] = actions.finish_early,
    ) -> None:
        """No round can start after `finish`. Finished matches stay with those who played them."""
        state = await self.change(tournament_id, caller, finish)
        await self._rooms.do_in_each(
            [table.room_id for table in state.tournament.tables if table.has_room], lifecycle.erase
        )
        await self._store.write(queries.remove, tournament_id)
        self._kept.pop(tournament_id, None)

    async def grant_claim(self, tournament_id: str, caller: Caller | None, handle: str) -> None:
        """The seat is moved first. If the rest is lost the claim still stands, and can be granted again."""

        async def step(act: Act) -> _Step:
            if (claim := actions.find_claim(act, handle)) is None:
                return _Step(act.tournament)
            claimant = await self._store.read(ids_of, claim.player)
            await self.at_table_of(act.state, claim.entrant, rooms.restore, claimant)
            return _Step(actions.grant_claim(act, claim, claimant))

        await self._change(tournament_id, caller, step)

    async def at_table_of(
        self, state: TournamentState, entrant: EntrantId, action: Callable[..., None], *args: object
    ) -> None:
        """The action is given the entrant's seat in this round, if they have one."""
        if table := state.table_of(entrant):
            await self._rooms.do_in_each([table.room_id], action, table.entrants.index(entrant), *args)

    async def _change(
        self,
        tournament_id: str,
        caller: Caller | None,
        step: Callable[[Act], Awaitable[_Step]],
        address: str = "",
    ) -> TournamentState:
        async with self._lock("changing", tournament_id):
            while True:
                state = await self.open(tournament_id)
                before, (after, new_rooms) = state.tournament, await step(Act(state, caller, self.settings))
                if after == before:
                    return state
                with suppress(VersionConflict):
                    await self._store.write(queries.save, before, after, new_rooms, self._store.listeners)
                    break
        async for saved in self._pacer.in_slices(address, new_rooms):
            live = self._rooms.adopt(saved)
            live.address = address
            live.update_presence()
        return await self.open(tournament_id)

    async def _pair(self, state: TournamentState, address: str, rounds_left: int) -> pairing.Pairing | None:
        tournament, rng = state.tournament, Random(secrets.randbits(64))
        points = {each.entrant: each.points for each in state.standings if not each.has_gone}
        if state.has_too_few:
            return None
        if state.is_duel:
            byes = [bye.entrant for bye in tournament.byes]
            job = (pairing.swiss, points, state.met, byes, rng, rounds_left)
            return await self._workers.run(FOR_A_VISITOR, address, *job)
        return await self._workers.run(
            FOR_A_VISITOR, address, pairing.mixed_tables, list(points), state.table_size, state.met, rng
        )

    def _lock(self, purpose: str, tournament_id: str) -> asyncio.Lock:
        return self._locks.setdefault((purpose, tournament_id), asyncio.Lock())


async def sweep(site: Site, expiry: Expiry) -> None:
    """A tournament's tables last for as long as it does."""
    while tournament_id := await site.store.read(queries.expired, expiry):
        while some := await site.store.read(queries.rooms_of, tournament_id, maintenance.ROOMS_AT_ONCE):
            await site.store.write(maintenance.delete_rooms, some)
            await site.rooms.catch_up(some)
        await site.store.write(queries.remove, tournament_id)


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
