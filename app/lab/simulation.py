"""Numbered matches between the same bots, and their totals."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.bots import bot_for
from engine.catalog import find_game, players_wanted
from engine.entries import Move
from engine.game import Result
from engine.record import record_of
from engine.refusals import Malformed, quoted
from engine.selfplay import play_match
from engine.sight import LEVELS, Level


class Played(NamedTuple):
    moves: int
    result: Result
    record: str  # a line of JSON, or nothing if none was asked for


@dataclass(frozen=True)
class Simulation:
    game_id: str
    options: Any
    levels: tuple[Level, ...]
    seed: int
    with_records: bool

    def play(self, number: int) -> Played:
        game = find_game(self.game_id)
        bots = [bot_for(game.id, level) for level in self.levels]
        match = play_match(game, self.options, bots, f"{self.seed}/{number}")
        record = ""
        if self.with_records:
            names = [f"{level.capitalize()} bot {seat + 1}" for seat, level in enumerate(self.levels)]
            record = json.dumps(record_of(game, self.options, names, match.log).to_json()) + "\n"
        return Played(sum([isinstance(entry, Move) for entry in match.log]), match.result, record)


def plan_simulation(
    game_id: str, levels: Sequence[str], options: Mapping[str, str], seed: int, with_records: bool
) -> Simulation:
    """Raises `Malformed` for a game, level, option or number of seats that does not exist."""
    game = find_game(game_id)
    seats = tuple(map(_level, levels))
    if len(seats) not in game.players:
        wanted = players_wanted(game)
        raise Malformed("bad_players", f"{game.title} needs {wanted}, and --bots names {len(seats)}.")
    return Simulation(game.id, game.options.parse(options), seats, seed, with_records)


def _level(text: str) -> Level:
    for level in LEVELS:
        if level == text.strip().lower():
            return level
    raise Malformed("unknown_level", f"There is no bot {quoted(text)}. The levels are {', '.join(LEVELS)}.")


class Totals:
    def __init__(self, seats: int) -> None:
        self.games = self.moves = 0
        self.scores = [0] * seats
        self.wins = [0.0] * seats  # a shared win is divided

    def add(self, played: Played) -> None:
        self.games += 1
        self.moves += played.moves
        for seat, score in enumerate(played.result.scores):
            self.scores[seat] += score
        for seat in played.result.winners:
            self.wins[seat] += 1 / len(played.result.winners)
