"""How often a bot's wish is granted in Parachute, and what listening does to the base.

Each deal is played twice by bots that make wishes: once deaf to each other, and once listening.
"""

import argparse
from collections.abc import Sequence
from functools import partial
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from app.server.processes import core_count, worker_pool
from engine.bots import bot_for, remark_with
from engine.catalog import GAMES
from engine.entries import Entry, Move
from engine.events import Event
from engine.match import Match
from engine.selfplay import play_out
from engine.sight import Level, Sight, sight_of
from engine.talk import HasTalk, Talk

GAME = GAMES["parachute"]
TABLES: tuple[tuple[Level, int, float], ...] = (
    ("normal", 3, 1),
    ("normal", 4, 1),
    ("normal", 6, 0.5),
    ("hard", 4, 0.5),
)


class TalkingMatch(Match):
    def __init__(self, level: Level, players: int) -> None:
        super().__init__(GAME, GAME.options.read({"rounds": 1}), players)
        self.level = level
        self.talk: Talk = ()
        self.wishes = 0
        self.granted: set[tuple[int, int]] = set()  # each as its seat, and how many that seat had made
        self._made = [0] * players

    def _advance(self, entry: Entry, state: Any, events: Sequence[Event]) -> None:
        assert isinstance(GAME, HasTalk)
        if isinstance(entry, Move):
            sight = sight_of(self, entry.seat)._replace(talk=self.talk)
            if wish := remark_with(GAME.id, self.level, sight, entry):
                self.talk = GAME.hear(self.talk, wish, self.state)
                self.wishes += 1
                self._made[entry.seat] += 1
            self.talk = GAME.talk_after(self.talk, entry, self.state, state)
            self.granted |= {
                (each.seat, self._made[each.seat]) for each in self.talk if each.granted_by is not None
            }
        super()._advance(entry, state, events)


class Round(NamedTuple):
    base: int
    wishes: int
    granted: int


def play(level: Level, players: int, listens: bool, seed: int) -> Round:
    match, bot = TalkingMatch(level, players), bot_for(GAME.id, level)

    def choose(sight: Sight, rng: Random) -> Move | None:
        return bot(sight._replace(talk=match.talk) if listens else sight, rng)

    play_out(match, [choose] * players, f"talk {seed}")
    return Round(match.state.rounds[0].base, match.wishes, len(match.granted))


def granted_share(rounds: Sequence[Round]) -> float:
    return sum(each.granted for each in rounds) / sum(each.wishes for each in rounds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2000)
    rounds = parser.parse_args().rounds
    with worker_pool(core_count()) as pool:
        for level, players, share in TABLES:
            seeds = range(round(rounds * share))
            deaf, listening = (
                list(pool.map(partial(play, level, players, listens), seeds, chunksize=25))
                for listens in (False, True)
            )
            gains = [after.base - before.base for before, after in zip(deaf, listening, strict=True)]
            print(
                f"{players} {level} bots, {len(seeds)} deals:",
                f"{fmean(each.wishes for each in listening):.1f} wishes a round,",
                f"{granted_share(listening):.0%} granted ({granted_share(deaf):.0%} by chance),",
                f"base {fmean(each.base for each in listening):.1f},",
                f"change {fmean(gains):+.1f} ± {1.96 * stdev(gains) / len(gains) ** 0.5:.1f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
