"""Taking a move back. A room's log keeps both the move and its take-back, and a record has neither."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, runtime_checkable

from engine.entries import Entry, Json, Move, Seat
from engine.events import Event
from engine.game import AnyGame
from engine.match import Match, Step
from engine.refusals import Refusal
from engine.sight import Sight, sight_of

_TAKE_BACK = "take_back"
_ENTRIES_BETWEEN_CHECKPOINTS = 32


@runtime_checkable
class HasTakeBacks(Protocol):
    """A game in which some moves can be taken back."""

    def is_revocable(self, move: Move, after: Any) -> bool:
        """Whether the move showed its player nothing new, given the state that it led to."""


def is_revocable(game: Any, entry: Entry, after: Any) -> bool:
    judge = getattr(game, "is_revocable", None)  # `isinstance` with a protocol takes longer than a move
    return judge is not None and isinstance(entry, Move) and judge(entry, after)


@dataclass(frozen=True, slots=True)
class TakeBack(Move):
    def to_json(self) -> Json:
        return {"seat": self.seat, "move": _TAKE_BACK}


@dataclass(frozen=True, slots=True)
class TakenBack(Event):
    kind = "taken_back"
    seat: Seat
    move: Move
    move_seq: int  # the `seq` of that move's events


class _Revocable(NamedTuple):
    move: Move
    seq: int
    state_before: Any


def without_take_backs(log: Iterable[Json]) -> list[Json]:
    standing: list[Json] = []
    for entry in log:
        if entry["move"] == _TAKE_BACK:
            standing.pop()
        else:
            standing.append(entry)
    return standing


class RevocableMatch(Match):
    """A match whose log may hold take-backs."""

    def __init__(self, game: AnyGame, options: Any, players: int) -> None:
        super().__init__(game, options, players)
        self._revocable: list[_Revocable] = []  # the latest last; any other entry makes them all final
        self._revoked: set[int] = set()  # the seqs of take-backs, and of the moves that they undid
        self._taken_back_at = 0
        # Each is the states that take-backs could return to, and then the state itself.
        self._checkpoints: list[tuple[Any, ...]] = [(self.state,)]

    def read_entry(self, entry: Json) -> Entry:
        """An entry of this match's own log."""
        return TakeBack(entry["seat"]) if entry["move"] == _TAKE_BACK else self.game.read_entry(entry)

    @property
    def may_take_back(self) -> Seat | None:
        return self._revocable[-1].move.seat if self._revocable else None

    def step(self, entry: Entry) -> Step:
        if not isinstance(entry, TakeBack):
            return super().step(entry)
        if entry.seat != self.may_take_back:
            raise Refusal("no_take_back", "You have no move that can be taken back now.")
        move, seq, state_before = self._revocable[-1]
        return Step(entry, state_before, [TakenBack(entry.seat, move, seq)])

    def apply(self, entry: Entry) -> None:
        self.advance(self.step(entry))

    def _advance(self, entry: Entry, state: Any, events: Sequence[Event]) -> None:
        state_before = self.state
        super()._advance(entry, state, events)
        if isinstance(entry, TakeBack):
            self._revoked |= {self._revocable.pop().seq, self.seq}
            self._taken_back_at = self.seq
        elif isinstance(entry, Move) and is_revocable(self.game, entry, state):
            self._revocable.append(_Revocable(entry, self.seq, state_before))
        else:
            self._revocable.clear()
        if self.seq % _ENTRIES_BETWEEN_CHECKPOINTS == 0:
            self._checkpoints.append((*(each.state_before for each in self._revocable), state))

    def state_at(self, seq: int) -> Any:
        """As it was when the log had this length."""
        number = seq // _ENTRIES_BETWEEN_CHECKPOINTS
        states = list(self._checkpoints[number])
        for entry in self.log[number * _ENTRIES_BETWEEN_CHECKPOINTS : seq]:
            if isinstance(entry, TakeBack):
                states.pop()
            else:
                states.append(self.game.apply(states[-1], entry)[0])
        return states[-1]

    def require_fresh(self, seat: Seat, seq: int) -> None:
        super().require_fresh(seat, seq)
        if seq < self._taken_back_at:
            raise Refusal("stale_move", "Too late: a move has been taken back since then.")

    def sight(self, seat: Seat) -> Sight:
        """A bot follows the cards by the events, so it is shown only those of the moves that stand."""
        seen = self.events_for(seat, since=self.round_ended_at)
        return sight_of(self, seat)._replace(
            events=[event for seq, event in seen if seq not in self._revoked]
        )
