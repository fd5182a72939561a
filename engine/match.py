"""A match: a log of entries, and the state and events that follow from it."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from engine.entries import Entry, Move, Seat
from engine.events import Event, Logged
from engine.game import AnyGame, Result
from engine.refusals import Refusal


class Step(NamedTuple):
    """An entry that the rules allow, with what it leads to."""

    entry: Entry
    state: Any
    events: Sequence[Event]


class Match:
    """Planning is apart from advancing, so that steps can be saved before they count."""

    def __init__(self, game: AnyGame, options: Any, players: int) -> None:
        self.game = game
        self.options = options
        self.players = players
        self.state = game.start(options, players)
        self.log: list[Entry] = []
        self._events: list[Logged] = []
        self._events_by_seq = [0]  # how many there were at each length of the log
        self._unnumbered: list[Sequence[Event]] = []  # those of the latest entries, until someone asks
        self.turn = game.turn(self.state)
        self.turn_began_at = 0
        self.round_ended_at = 0
        self.state_at_round_end: Any = None
        self.last_moved_at = [0] * players

    @property
    def seq(self) -> int:
        return len(self.log)

    @property
    def latest_move_at(self) -> int:
        return max(self.last_moved_at)

    @property
    def events(self) -> list[Logged]:
        if self._unnumbered:
            for seq, events in enumerate(self._unnumbered, len(self._events_by_seq)):
                self._events += [Logged(seq, event) for event in events]
                self._events_by_seq.append(len(self._events))
            self._unnumbered.clear()
        return self._events

    @property
    def result(self) -> Result:
        return self.game.result(self.state)

    def step(self, entry: Entry) -> Step:
        return Step(entry, *self.game.apply(self.state, entry))

    def plan(self, move: Move | None, rng: Random, deals: Sequence[Entry] = ()) -> list[Step]:
        """The move and the chance entries that it calls for. The match's first deals come from `deals`."""
        steps = [self.step(move)] if move else []
        state = steps[0].state if steps else self.state
        while chance := self.game.chance(state, rng):
            entry = self._set_deal(deals, type(chance), steps) or chance
            state, events = self.game.apply(state, entry)
            steps.append(Step(entry, state, events))
        return steps

    def _set_deal(self, deals: Sequence[Entry], kind: type[Entry], planned: list[Step]) -> Entry | None:
        if not deals or not isinstance(deals[0], kind):
            return None
        dealt = sum(isinstance(entry, kind) for entry in (*self.log, *(step.entry for step in planned)))
        return deals[dealt] if dealt < len(deals) else None

    def advance(self, step: Step) -> None:
        self._advance(*step)

    def apply(self, entry: Entry) -> None:
        state, events = self.game.apply(self.state, entry)
        self._advance(entry, state, events)

    def _advance(self, entry: Entry, state: Any, events: Sequence[Event]) -> None:
        self.log.append(entry)
        self.state = state
        self._unnumbered.append(events)
        seq = len(self.log)
        for event in events:
            if event.ends_round:
                self.round_ended_at, self.state_at_round_end = seq, state
        if isinstance(entry, Move):
            self.last_moved_at[entry.seat] = seq
        turn = self.game.turn(state)
        if turn != self.turn:
            self.turn, self.turn_began_at = turn, seq

    def require_fresh(self, seat: Seat, seq: int) -> None:
        """Refuse a move that was chosen in a position that has since passed."""
        if seq > self.seq:
            raise Refusal(
                "stale_move",
                "That move is ahead of the match, whose log has %(entries)s entries.",
                entries=self.seq,
            )
        if seq < self.last_moved_at[seat]:
            raise Refusal("stale_move", "You have already moved since then.")
        if seq < self.turn_began_at:
            raise Refusal("stale_move", "Too late: a new turn has begun since then.")

    def events_between(self, since: int, until: int) -> list[Logged]:
        """All that happened between two lengths of the log, whoever saw it."""
        return self.events[self._events_by_seq[since] : self._events_by_seq[until]]

    def events_for(self, seat: Seat | None, since: int = 0) -> list[Logged]:
        """The events after `since` that the seat may see."""
        if since >= len(self.log):
            return []
        later = self.events[self._events_by_seq[since] if since > 0 else 0 :]
        return [logged for logged in later if logged.event.visible_to(seat)]
