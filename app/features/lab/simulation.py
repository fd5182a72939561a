"""Numbered matches between the same bots, and their totals."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from app.features.lab.stats.estimates import Estimate
from engine.bots import bot_for
from engine.catalog import find_game, players_wanted
from engine.entries import Entry, Json, Move, Seat
from engine.game import Result
from engine.match import Match
from engine.record import record_of
from engine.refusals import Malformed, quoted
from engine.selfplay import play_out
from engine.sight import LEVELS, Bot, Level


class Played(NamedTuple):
    moves: int
    result: Result
    record: str  # a line of JSON, or nothing if none was asked for


class Player(Protocol):
    """Who sits in a seat. It must pickle."""

    @property
    def label(self) -> str:
        """As the command line has it."""

    @property
    def name(self) -> str:
        """As records have it."""

    def for_match(self, match: Match, seat: Seat, seed: str, copy: int) -> Bot:
        """`copy` counts the earlier seats that this player has in the match."""


class LevelBot(NamedTuple):
    label: Level

    @property
    def name(self) -> str:
        return f"{self.label.capitalize()} bot"

    def for_match(self, match: Match, seat: Seat, seed: str, copy: int) -> Bot:
        return bot_for(match.game.id, self.label)


def level_bot(text: str) -> LevelBot:
    for level in LEVELS:
        if level == text.lower():
            return LevelBot(level)
    known = f"The levels are {', '.join(LEVELS)}, and the name of your own bot's file ends in .py."
    raise Malformed("unknown_level", f"There is no bot {quoted(text)}. {known}")


@dataclass(frozen=True)
class Simulation:
    game_id: str
    options: Any
    players: tuple[Player, ...]
    seed: int
    with_records: bool

    def new_match(self) -> Match:
        return Match(find_game(self.game_id), self.options, len(self.players))

    def play(self, number: int, match: Match) -> Played:
        """The caller brings a `new_match`, and so still has it if a player raises."""
        seed = f"{self.seed}/{number}"
        bots = [
            player.for_match(match, seat, seed, self.players[:seat].count(player))
            for seat, player in enumerate(self.players)
        ]
        play_out(match, bots, seed)
        record = json.dumps(self.record(match.log)) + "\n" if self.with_records else ""
        return Played(sum([isinstance(entry, Move) for entry in match.log]), match.result, record)

    def record(self, log: Iterable[Entry]) -> Json:
        names = [f"{player.name} {seat + 1}" for seat, player in enumerate(self.players)]
        return record_of(find_game(self.game_id), self.options, names, log).to_json()


def plan_simulation(
    game_id: str, players: Sequence[Player], options: Mapping[str, str], seed: int, with_records: bool
) -> Simulation:
    """Raises `Malformed` for a game, option or number of seats that does not exist."""
    game = find_game(game_id)
    if len(players) not in game.players:
        wanted = players_wanted(game)
        raise Malformed("bad_players", f"{game.title} needs {wanted}, and --bots names {len(players)}.")
    return Simulation(game.id, game.options.parse(options), tuple(players), seed, with_records)


class SeatResult(NamedTuple):
    mean_score: float
    score: Estimate | None  # one match gives no interval
    wins: Estimate


class Totals:
    """How often each seat had each score and each share of a win, which is small however long the run."""

    def __init__(self, seats: int) -> None:
        self.games = self.moves = 0
        self._scores: list[Counter[int]] = [Counter() for _ in range(seats)]
        self._wins: list[Counter[float]] = [Counter() for _ in range(seats)]

    def add(self, played: Played) -> None:
        self.games += 1
        self.moves += played.moves
        winners = played.result.winners
        for seat, score in enumerate(played.result.scores):
            self._scores[seat][score] += 1
            self._wins[seat][1 / len(winners) if seat in winners else 0] += 1

    def of_seat(self, seat: Seat) -> SeatResult:
        # Slow to load, and of no use to the workers that import this module.
        import numpy as np

        from app.features.lab.stats import intervals

        scores = np.fromiter(self._scores[seat].elements(), np.float64)
        wins = np.fromiter(self._wins[seat].elements(), np.float64)
        score = intervals.mean(scores) if self.games > 1 else None
        return SeatResult(float(scores.mean()), score, intervals.share(wins))
