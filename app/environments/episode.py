"""One match, played an action at a time. Both kinds of environment are built on it."""

from collections.abc import Sequence
from random import Random
from typing import Any

from app.environments.encoding import Choices, Encoding, Observation
from engine.entries import Entry, Json, Move, Seat
from engine.invitations import worth_asking
from engine.match import Match
from engine.plain import plain, plain_event
from engine.record import record_of
from engine.sight import plain_state


class Episode:
    """`seat` is the one that must act, or None at the end. It follows from public facts alone.

    While a request for help is open, it goes round after every move, and the asker plays on once all have
    passed. A seat is asked even if it has no card that fits, since skipping it would tell of its hand.
    """

    def __init__(
        self, encoding: Encoding, options: Any, players: int, chance: Random, log: Sequence[Entry] = ()
    ) -> None:
        self._encoding, self._chance = encoding, chance
        self.match = Match(encoding.game, options, players)
        self._observers = [encoding.observer(options, seat) for seat in range(players)]
        self._paid: Sequence[int] = (0,) * players
        self._is_pay_due = False
        self._views: dict[Seat, Any] = {}  # of this position
        self._to_ask: tuple[Seat, ...] = ()
        self.seat: Seat | None = None
        self._choices: Choices | None = None
        for entry in log:
            self._apply(entry)
        self._play_on()

    def choices(self) -> Choices:
        """Those of the seat that must act."""
        if self._choices is None:
            assert self.seat is not None
            legal = self.match.game.legal_moves(self.match.state, self.seat)
            self._choices = self._encoding.choices(legal, self._view(self.seat), self.seat)
        return self._choices

    def play(self, move: Move | None) -> None:
        """None is a pass."""
        if move is None:
            self._ask(self._to_ask[1:])
        else:
            self._apply(move)
            self._play_on()

    def stop(self) -> None:
        """End the episode, and leave the match unfinished."""
        self._ask(())

    def collect_rewards(self) -> dict[Seat, int]:
        """What has been gained since the last call. After most moves it is empty."""
        if not self._is_pay_due:
            return {}
        self._is_pay_due = False
        before, self._paid = self._paid, self._encoding.payoffs(self.match.result)
        return {seat: now - before[seat] for seat, now in enumerate(self._paid)}

    def observe(self, seat: Seat) -> Observation:
        actions = self.choices() if seat == self.seat else {}
        return self._encoding.observation(self._observers[seat], self._view(seat), actions)

    def picture(self, seat: Seat) -> str:
        return self._encoding.picture(self._view(seat))

    def bot_state(self, seat: Seat) -> Json:
        match = self.match
        legal = match.game.legal_moves(match.state, seat) if seat == self.seat else ()
        events = list(map(plain_event, match.events_for(seat)))
        return plain_state(match, seat, plain(self._view(seat)), legal) | {"events": events}

    def record(self, names: Sequence[str]) -> Json:
        return record_of(self.match.game, self.match.options, names, self.match.log).to_json()

    def _view(self, seat: Seat) -> Any:
        if seat not in self._views:
            self._views[seat] = self.match.game.view(self.match.state, seat)
        return self._views[seat]

    def _apply(self, entry: Entry) -> None:
        step, encoding = self.match.step(entry), self._encoding
        self.match.advance(step)
        for event in step.events:
            if type(event) in encoding.paying_events:
                self._is_pay_due = True
            if type(event) in encoding.events:
                for seat, observer in enumerate(self._observers):
                    if event.visible_to(seat):
                        observer.follow(event)

    def _play_on(self) -> None:
        game, match = self.match.game, self.match
        while entry := game.chance(match.state, self._chance):
            self._apply(entry)
        self._views.clear()
        self._ask(worth_asking(game, match.state) + game.awaited(match.state))

    def _ask(self, seats: tuple[Seat, ...]) -> None:
        self._to_ask, self.seat = seats, seats[0] if seats else None
        self._choices = None
