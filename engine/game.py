"""What every game offers. Nothing outside a game's own folder needs more than this."""

from collections.abc import Hashable, Sequence
from random import Random
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar

from engine.entries import Chance, Entry, Move, Seat
from engine.events import Event
from engine.options import OptionSet, OptionsT, Preset

StateT = TypeVar("StateT")
ViewT_co = TypeVar("ViewT_co", covariant=True)


class Result(NamedTuple):
    finished: bool
    scores: tuple[int, ...]
    winners: tuple[Seat, ...]


def leaders(scores: Sequence[int]) -> tuple[Seat, ...]:
    best = max(scores)
    return tuple(seat for seat, score in enumerate(scores) if score == best)


class Game(Hashable, Protocol[OptionsT, StateT, ViewT_co]):
    id: str
    title: str
    players: range
    options: OptionSet[OptionsT]
    presets: tuple[Preset, ...]

    def start(self, options: OptionsT, players: int) -> StateT:
        """The state before the first deal."""

    def read_entry(self, entry: object) -> Entry:
        """A log entry from its JSON. Raises `Malformed`."""

    def chance(self, state: StateT, rng: Random) -> Chance | None:
        """The deal or shuffle that is due, if one is."""

    def awaited(self, state: StateT) -> tuple[Seat, ...]:
        """The seats that must move for play to go on. It follows from public facts alone."""

    def invited(self, state: StateT) -> tuple[Seat, ...]:
        """The seats that may move but need not, from the mover's left. Public too: they may have no move."""

    def legal_moves(self, state: StateT, seat: Seat) -> Sequence[Move]:
        """Each choice of cards or slots once, in one order."""

    def apply(self, state: StateT, entry: Entry) -> tuple[StateT, Sequence[Event]]:
        """The next state and what happened on the way. Raises `IllegalMove`."""

    def view(self, state: StateT, seat: Seat | None) -> ViewT_co:
        """What a seat, or a spectator, may see."""

    def open_view(self, state: StateT, seat: Seat | None) -> ViewT_co:
        """The view with everyone's cards showing, for replays of finished matches."""

    def result(self, state: StateT) -> Result: ...

    def turn(self, state: StateT) -> int:
        """A counter that grows whenever a turn, hand or round begins."""


AnyGame: TypeAlias = Game[Any, Any, Any]
