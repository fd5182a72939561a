"""What `simulate` and `arena` share: bots by name, and their matches on several cores."""

from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor
from time import perf_counter

from app.cli.common import progress_bar
from app.features.lab.simulation import Played, Player, level_bot
from app.own_bots.faults import BotFault
from app.own_bots.simulated import FileBot
from app.server.batches import in_order, ready_pool
from app.server.processes import core_count
from engine.refusals import Refusal


def player_named(label: str) -> Player:
    return FileBot(label) if label.lower().endswith(".py") else level_bot(label)


def check_files(players: Iterable[Player]) -> None:
    """Raises `BotFault` for a file that does not load."""
    for player in dict.fromkeys(players):
        if isinstance(player, FileBot):
            player.check()


def play_all(
    play: Callable[[int], Played | BotFault], matches: int, jobs: int | None, take: Callable[[Played], None]
) -> float:
    """Hand each match to `take` in order, and return the seconds of play. Raises the first `BotFault`."""
    workers, taken = min(jobs or core_count(), matches), 0
    try:
        with ready_pool(workers, play) as pool, progress_bar(matches) as advance:
            began = perf_counter()
            for played in in_order(play, matches, pool, workers):
                if isinstance(played, BotFault):
                    raise played
                take(played)
                taken += 1
                advance()
            return perf_counter() - began
    except BrokenExecutor:
        raise Refusal("worker_lost", f"A worker process was ended after {taken:,} matches.") from None
