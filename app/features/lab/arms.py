"""An arm of an experiment: one set of rules, and who plays under them."""

from dataclasses import dataclass
from random import Random
from typing import Any

from app.features.lab.game import LabGame
from app.features.lab.metrics import lead_of, win_share
from engine.bots import bot_for
from engine.entries import Json
from engine.match import Match
from engine.options import Value
from engine.record import record_of
from engine.selfplay import play_match
from engine.sight import LEVELS, Bot


@dataclass(frozen=True)
class Arm:
    game: LabGame
    options: Any
    players: tuple[str, ...]  # a bot's level or a lab policy for each seat; the first is the one under study

    @property
    def changed_options(self) -> dict[str, Value]:
        return self.game.rules.options.changed(self.options)

    @property
    def rules(self) -> str:
        """The options that differ from the defaults, in words."""
        declared = self.game.rules.options
        changes = [declared[name].describe(value) for name, value in self.changed_options.items()]
        return "; ".join(changes) or "The default rules"

    def seating(self, seed: int, number: int) -> list[int]:
        """Which of the players sits in each seat. Like the deals, it is the same in every arm."""
        return Random(f"{seed}/{number}/seats").sample(range(len(self.players)), len(self.players))

    def play(self, seed: int, number: int) -> Match:
        bots = [self._bot(self.players[player]) for player in self.seating(seed, number)]
        return play_match(self.game.rules, self.options, bots, f"{seed}/{number}")

    def measure(self, seed: int, number: int) -> dict[str, float]:
        """The numbers kept from one match."""
        match, seat = self.play(seed, number), self.seating(seed, number).index(0)
        own = {"seat": seat, "wins": win_share(match, seat), "lead": lead_of(match.result.scores, seat)}
        return self.game.measure(match) | own

    def record(self, seed: int, number: int) -> Json:
        match, seating = self.play(seed, number), self.seating(seed, number)
        names = [f"{self.players[player].capitalize()} bot {seat + 1}" for seat, player in enumerate(seating)]
        return record_of(match.game, self.options, names, match.log).to_json()

    def _bot(self, name: str) -> Bot:
        if name in LEVELS:
            return bot_for(self.game.id, name)
        return self.game.policies[name].bot


def arm(game: LabGame, *players: str, **options: Value) -> Arm:
    return Arm(game, game.rules.options.read(options), players)
