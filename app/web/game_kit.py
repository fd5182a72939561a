"""What the app needs of a game, beyond its rules and bots. `app.games` has one for each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from app.web.table.scene import Presenter
from engine.game import AnyGame
from engine.match import Match

ExtraT = TypeVar("ExtraT")


class Summary(NamedTuple):
    """How a match in play stands, for someone who has not followed it."""

    scores: Sequence[int]
    progress: str = ""  # in two or three words
    sentence: str = ""


def scores_alone(match: Match, names: Sequence[str]) -> Summary:
    return Summary(match.result.scores)


@dataclass(frozen=True, kw_only=True)
class GameKit:
    game: AnyGame
    presenter: Presenter
    summary: Callable[[Match, Sequence[str]], Summary] = scores_alone
    extras: Sequence[object] = ()  # what the game tells features, each of a type that its feature defines

    def extra(self, kind: type[ExtraT]) -> ExtraT | None:
        return next((each for each in self.extras if isinstance(each, kind)), None)
