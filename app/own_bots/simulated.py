"""A bot's file in a seat of `cardtable simulate` or `cardtable arena`."""

import atexit
from contextlib import closing
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple, cast

from app.features.lab.simulation import Played, Simulation
from app.own_bots.faults import BotFault
from app.own_bots.process import BotProcess
from engine.entries import Move, Seat
from engine.match import Match
from engine.plain import PlainViews, plain_event
from engine.sight import Bot, Sight, plain_state


class FileBot(NamedTuple):
    label: str  # the file, as it was typed

    @property
    def name(self) -> str:
        return Path(self.label).stem

    def check(self) -> None:
        """Raises `BotFault` if it does not load."""
        with closing(BotProcess(self.label)) as process:
            process.load()

    def for_match(self, match: Match, seat: Seat, seed: str, copy: int) -> Bot:
        process, views, told_until = _process_for(self.label, copy), PlainViews(), 0
        process.load(f"{seed}/seat {seat}")

        def choose(sight: Sight, rng: Random) -> Move | None:
            nonlocal told_until
            process.tell(map(plain_event, match.events_for(seat, since=told_until)))
            told_until = match.seq
            move = process.choose(plain_state(match, seat, views.of(sight.view), sight.legal), sight.may_pass)
            return cast(Move, match.game.read_entry(move)) if move else None

        return choose


@cache
def _process_for(file: str, copy: int) -> BotProcess:
    """One for each seat that the file has at a time, kept from match to match."""
    process = BotProcess(file)
    atexit.register(process.close)
    process.load()  # so that its libraries are there to be seeded in its first match, as in any other
    return process


def play_or_fault(simulation: Simulation, number: int) -> Played | BotFault:
    """A fault is returned and not raised, so that the matches before it in a worker's batch are kept."""
    match = simulation.new_match()
    try:
        return simulation.play(number, match)
    except BotFault as fault:
        fault.match, fault.record = number + 1, simulation.record(match.log)
        return fault
