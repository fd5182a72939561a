"""A bot's file in a seat of `cardtable simulate`."""

import atexit
from contextlib import closing
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, cast

from app.features.lab.simulation import Played, Simulation
from app.own_bots.faults import BotFault
from app.own_bots.process import BotProcess
from engine.catalog import find_game
from engine.entries import Entry, Move, Seat
from engine.game import AnyGame
from engine.plain import plain
from engine.sight import Bot, Sight


class FileBot(NamedTuple):
    label: str  # the file, as it was typed

    @property
    def name(self) -> str:
        return Path(self.label).stem

    def check(self) -> None:
        """Raises `BotFault` if it does not load."""
        with closing(BotProcess(self.label)) as process:
            process.load()

    def for_match(self, game: AnyGame, options: Any, seat: Seat, seed: str) -> Bot:
        process = _process_for(self.label, seat)
        process.load(f"{seed}/seat {seat}")

        def choose(sight: Sight, rng: Random) -> Move | None:
            state = {
                "game": game.id,
                "options": game.options.write(options),
                "seat": seat,
                "view": plain(sight.view),
                "legal": [move.to_json() for move in sight.legal],
            }
            move = process.choose(state, sight.may_pass)
            return cast(Move, game.read_entry(move)) if move else None

        return choose


@cache
def _process_for(file: str, seat: Seat) -> BotProcess:
    """One for each seat, kept from match to match."""
    process = BotProcess(file)
    atexit.register(process.close)
    process.load()  # so that its libraries are there to be seeded in its first match, as in any other
    return process


def play_or_fault(simulation: Simulation, number: int) -> Played | BotFault:
    """A fault is returned and not raised, so that the matches before it in a worker's batch are kept."""
    if not any(isinstance(player, FileBot) for player in simulation.players):
        return simulation.play(number)  # spared the cost of a second log
    game = _LoggedGame(find_game(simulation.game_id))
    try:
        return simulation.play(number, cast(AnyGame, game))
    except BotFault as fault:
        fault.match, fault.record = number + 1, simulation.record(game.log_to_latest_view())
        return fault


class _LoggedGame:
    """A game that remembers the way to each state, since a match that is cut short is never returned."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._steps: list[tuple[Any, Entry]] = []
        self._viewed: Any = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._game, name)

    def apply(self, state: Any, entry: Entry) -> Any:
        self._steps = self._steps_to(state)
        self._steps.append((state, entry))
        return self._game.apply(state, entry)

    def view(self, state: Any, seat: Seat | None) -> Any:
        self._viewed = state
        return self._game.view(state, seat)

    def log_to_latest_view(self) -> list[Entry]:
        return [entry for _, entry in self._steps_to(self._viewed)]

    def _steps_to(self, state: Any) -> list[tuple[Any, Entry]]:
        """An asker's move is tried before the request goes round again, and may then never be made."""
        was_only_tried = self._steps and self._steps[-1][0] is state
        return self._steps[:-1] if was_only_tried else self._steps
