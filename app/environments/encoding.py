"""What a game tells the environments about itself."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from app.environments.fields import Counts, Layout
from engine.entries import Move, Seat
from engine.events import Event
from engine.game import AnyGame, Result

Action: TypeAlias = int
Choices: TypeAlias = Mapping[Action, Move | None]  # None is a pass
Observation: TypeAlias = dict[str, NDArray[Any]]


class Observer(Protocol):
    """One seat through one match. It gets only that seat's views and events, and so has nothing to leak."""

    def follow(self, event: Any) -> None:
        """It is told each event of the kinds that its `Encoding` lists."""

    def counts(self, view: Any) -> Counts: ...


@dataclass(frozen=True, kw_only=True)
class Encoding:
    game: AnyGame
    version: int  # raised whenever a trained policy would misread the layout or the actions
    layout: Layout
    view: type
    events: tuple[type[Event], ...] = ()
    observer: Callable[[Any, Seat], Observer]  # from the options and the seat
    actions: int
    choices: Callable[[Sequence[Move], Any, Seat], Choices]  # from a seat's legal moves and its view
    payoffs: Callable[[Result], Sequence[int]]  # by seat, for the match so far
    paying_events: tuple[type[Event], ...]  # only these change a payoff
    picture: Callable[[Any], str]  # a view as text

    @property
    def name(self) -> str:
        return f"{self.game.id.replace('-', '_')}_v{self.version}"

    def observation(self, observer: Observer, view: Any, actions: Iterable[Action]) -> Observation:
        mask = bytearray(self.actions)
        for action in actions:
            mask[action] = 1
        vector = self.layout.scaled(observer.counts(view))
        return {"observation": vector, "action_mask": np.frombuffer(mask, np.int8)}
