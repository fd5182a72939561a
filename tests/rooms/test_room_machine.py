"""A room under any order of events, against a real database."""

import asyncio
from random import Random

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from app.players.service import Players
from app.rooms.actions import lifecycle, play, seating, talk
from app.rooms.actions.play import MatchCursor
from app.rooms.audience import Viewer
from app.rooms.registry import RoomRegistry
from app.rooms.state import RoomState
from app.server.workers import Workers
from app.settings import Settings
from app.store.loading import load_room
from app.store.policy import Policy
from app.store.store import Store
from app.store.values import RoomCursor
from engine.catalog import GAMES
from engine.refusals import Refusal

pytestmark = pytest.mark.both_databases
HOST = "Hal"
people = st.sampled_from([HOST, "Ann", "Ben", "Cy", "Di"])  # each serves as a player's id and as a name
seats = st.integers(0, 3)
SHORT = {
    "parachute": {"rounds": 1, "jam": "crash"},
    "battle-lines": {"line": "free", "ace_in_the_hole": True},
}


class RoomMachine(RuleBasedStateMachine):
    def __init__(self, database, done):
        super().__init__()
        self.config, self.done = Settings(database=database), done
        self.run = (runner := asyncio.Runner()).run
        self.runner, self.viewers, self.acknowledged = runner, {}, {}
        self.open()

    def open(self):
        self.store = Store(self.config)
        self.rooms = RoomRegistry(
            self.store, Players(self.store, self.config), Workers(self.config), self.config
        )

    def close(self):
        self.rooms.close()
        self.run(self.store.close())

    def teardown(self):
        self.close()
        self.runner.close()

    @property
    def state(self):
        return self.live.state

    def attempt(self, action, *arguments):
        """Whether it was allowed. If not, nothing changed."""
        before = (self.state.room, self.state.cursor)
        try:
            self.run(self.live.do(action, *arguments))
        except Refusal:
            assert (self.state.room, self.state.cursor) == before
            return False
        self.done.add(action.__name__)
        return True

    @initialize(game=st.sampled_from(list(GAMES.values())), seated=st.booleans())
    def make(self, game, seated):
        room = lifecycle.new_room(game, game.options.read(SHORT[game.id]), HOST, policy=Policy(host="stays"))
        self.live = self.run(self.rooms.create(room))
        self.join("Di")
        self.leave("Di", 0)
        if seated:
            for person in ("Ann", "Ben", "Cy"):
                self.join(person)
            self.start(HOST)

    @rule(person=people)
    def join(self, person):
        if self.attempt(seating.sit, person, person):
            assert self.state.roster.seat_of(person) is not None
        else:
            self.attempt(seating.ask_to_play, person, person)

    @rule(person=people, seat=seats)
    def leave(self, person, seat):
        may = person == HOST or self.state.roster.seat_of(person) == seat
        is_possible = self.state.room.status == "lobby" and seat in self.state.roster.seats
        assert self.attempt(seating.stand, person, seat) == (may and is_possible)
        if may and is_possible:
            assert seat not in self.state.roster.seats
        self.attempt(seating.stand, HOST, seat)

    @rule(person=people, seat=seats)
    def hand_over(self, person, seat):
        self.attempt(seating.ask_to_play, person, person)
        holder, newcomer = self.state.roster.seats.get(seat), self.state.roster.by_player[person]
        if self.attempt(seating.hand_over, HOST, seat, newcomer.id):
            assert (self.state.roster.seat_of(holder.name), self.state.roster.seat_of(person)) == (
                None,
                seat,
            )

    @rule(person=st.sampled_from([HOST, HOST, "Ann"]))
    def start(self, person):
        assert not self.attempt(lifecycle.start, person) or person == HOST

    @rule(seed=st.integers(0, 99), count=st.sampled_from([1, 3, 40]), impostor=people)
    def move(self, seed, count, impostor):
        rng = Random(seed)
        for _ in range(count):
            if rng.random() < 0.2:
                self.time_out()
            if not (match := self.state.playing):
                return
            move = rng.choice(match.game.legal_moves(match.state, match.game.awaited(match.state)[0]))
            owner, seen = (
                self.state.roster.seats[move.seat].name,
                MatchCursor(match.seq, self.state.room.match),
            )
            assert impostor == owner or not self.attempt(play.make_move, impostor, seen, move)
            assert self.attempt(play.make_move, owner, seen, move)
            assert not self.attempt(play.make_move, owner, seen, move)
            self.acknowledged[seen] = move

    @rule()
    def time_out(self):
        if match := self.state.playing:
            seat, seen = match.game.awaited(match.state)[0], MatchCursor(match.seq)
            assert self.attempt(play.time_out, seat, seen)
            assert not self.attempt(play.time_out, seat, seen)
            while self.state.playing and seat in set(self.state.out_of_time) & set(
                match.game.awaited(match.state)
            ):
                move, seen = match.game.legal_moves(match.state, seat)[0], MatchCursor(self.state.match.seq)
                assert self.attempt(play.move_for_bot, seat, seen, move)
                assert not self.attempt(play.move_for_bot, seat, seen, move)
                match = self.state.match

    @rule(
        person=people, action=st.sampled_from([lifecycle.forfeit, lifecycle.abandon, lifecycle.back_to_lobby])
    )
    def end(self, person, action):
        self.attempt(action, person)

    @rule(person=people)
    def rematch(self, person):
        self.attempt(lifecycle.offer_rematch, person)

    @rule(person=people)
    def chat(self, person):
        assert self.attempt(talk.say, person, "Hello")

    @rule(person=people)
    def reconnect(self, person):
        told = []

        async def drop_and_join():
            if person in self.viewers:
                self.live.leave(self.viewers[person])
            self.viewers[person] = Viewer(person, is_page=True, notify=lambda: told.append(person))
            self.live.join(self.viewers[person])

        self.run(drop_and_join())
        assert told

    @rule()
    def restart(self):
        self.close()
        self.open()
        self.live, self.viewers = self.run(self.rooms.open(self.live.id)), {}

    @invariant()
    def memory_is_what_the_database_holds(self):
        stored, held = self.run(self.store.read(load_room, self.live.id, RoomCursor())), self.state
        fresh = RoomState(stored.room, self.config.chat_kept)
        fresh.catch_up(stored)
        assert fresh.room == held.room
        assert fresh.notes == held.notes
        assert (fresh.match and fresh.match.state) == (held.match and held.match.state)

    @invariant()
    def every_acknowledged_move_is_in_its_place(self):
        for (seq, number), move in self.acknowledged.items():
            assert number != self.state.room.match or self.state.match.log[seq] == move

    @invariant()
    def seats_are_held_once_and_in_play_have_no_gaps(self):
        taken = sorted(member.seat for member in self.state.room.members if member.seat is not None)
        assert len(taken) == len(set(taken))
        assert not self.state.match or taken == list(range(self.state.match.players))


@pytest.mark.parametrize("examples", [12, pytest.param(500, marks=pytest.mark.soak)])
def test_a_room_holds_together_in_any_order_of_events(database, examples):
    done = set()
    run_state_machine_as_test(
        lambda: RoomMachine(database, done),
        settings=settings(
            max_examples=examples,
            stateful_step_count=30,
            derandomize=True,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        ),
    )
    assert done >= {"sit", "stand", "start", "make_move", "time_out", "hand_over", "offer_rematch"}
