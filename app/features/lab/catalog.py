"""The games and the questions that the lab has been given."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from app.features.lab.experiments.questions import Question
from app.features.lab.game import LabGame
from app.web.game_kit import GameKit
from engine.catalog import find_game


class LabQuestions(NamedTuple):
    """Among the `extras` of a game's kit, beside its `LabGame`."""

    in_order: tuple[Question, ...]  # of the findings


class LabCatalog:
    """Games are in the order of their ids, on the lab's pages and in the findings."""

    def __init__(self, games: Iterable[LabGame], questions: Iterable[Question]) -> None:
        self.games = {game.id: game for game in sorted(games, key=lambda game: game.id)}
        self.questions = {each.id: each for each in sorted(questions, key=lambda each: each.game.id)}

    def find_game(self, game_id: object) -> LabGame:
        """Raises `Malformed`."""
        return self.games[find_game(game_id).id]


def catalog_of(kits: Collection[GameKit]) -> LabCatalog:
    games = [game for kit in kits if (game := kit.extra(LabGame))]
    return LabCatalog(
        games, [each for kit in kits if (own := kit.extra(LabQuestions)) for each in own.in_order]
    )
