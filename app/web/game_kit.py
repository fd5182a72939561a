"""What the app needs of a game, beyond its rules and bots. `app.games` has one for each."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar

from app.web.table.scene import Presenter
from app.web.table.words import Voice
from engine.cards import Cards
from engine.entries import Seat
from engine.events import Event
from engine.game import AnyGame
from engine.match import Match

ExtraT = TypeVar("ExtraT")


class Summary(NamedTuple):
    """How a match in play stands, for someone who has not followed it."""

    scores: Sequence[int]
    progress: str = ""  # in two or three words
    sentence: str = ""


class Aid(Protocol):
    """Counts cards for one viewer of a live match. It is told only of the events that they may see."""

    def follow(self, event: Event) -> None: ...

    def mark(self) -> str:
        """What it knows, for the game's script to draw."""


class TurningPoint(NamedTuple):
    at: int  # the index in the log of its move
    cards: Cards
    when: str
    what: str


class Afterword(NamedTuple):
    """What is said of a round or a match once there has been time to work it out."""

    how_good: str = ""
    turning_point: TurningPoint | None = None


# Calls a function of the engine in a worker, once for all who read this ending.
Work: TypeAlias = Callable[..., Awaitable[Any]]


def scores_alone(match: Match, names: Sequence[str]) -> Summary:
    return Summary(match.result.scores)


@dataclass(frozen=True, kw_only=True)
class GameKit:
    game: AnyGame
    presenter: Presenter
    summary: Callable[[Match, Sequence[str]], Summary] = scores_alone
    aid: Callable[[Any, Seat | None], Aid] | None = None  # from the options, and the viewer's seat
    afterword: Callable[[Match, Voice, Work], Awaitable[Afterword]] | None = None
    extras: Sequence[object] = ()  # what the game tells features, each of a type that its feature defines

    def extra(self, kind: type[ExtraT]) -> ExtraT | None:
        return next((each for each in self.extras if isinstance(each, kind)), None)
