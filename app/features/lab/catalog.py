"""The games and the questions that the lab has been given."""

from collections.abc import Iterable

from app.features.lab.experiments.questions import Question
from app.features.lab.game import LabGame
from engine.catalog import find_game


class LabCatalog:
    """Games are in the order of their ids, on the lab's pages and in the findings."""

    def __init__(self, games: Iterable[LabGame], questions: Iterable[Question]) -> None:
        self.games = {game.id: game for game in sorted(games, key=lambda game: game.id)}
        self.questions = {each.id: each for each in sorted(questions, key=lambda each: each.game.id)}

    def find_game(self, game_id: object) -> LabGame:
        """Raises `Malformed`."""
        return self.games[find_game(game_id).id]
