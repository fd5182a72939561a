"""A study: how many matches each arm plays, and the numbers that come back."""

from array import array
from collections.abc import Callable, Mapping
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass, field

from app.features.lab.arms import Arm
from app.server.batches import in_order, ready_pool
from engine.refusals import Refusal

FEWEST_GAMES = 2  # one match has no interval


@dataclass(frozen=True)
class Study:
    games: Mapping[Arm, int]
    seed: int

    @property
    def matches(self) -> int:
        return sum(self.games.values())

    @property
    def rule_sets(self) -> list[Arm]:
        """The first arm for each set of options."""
        firsts: dict[object, Arm] = {}
        for arm in self.games:
            firsts.setdefault(arm.options, arm)
        return list(firsts.values())

    def place(self, index: int) -> tuple[Arm, int]:
        """The arm and the number of the study's nth match. Arms take turns, so that all fill in together."""
        played = 0
        for games in sorted(set(self.games.values())):
            arms = [arm for arm, wanted in self.games.items() if wanted >= games]
            laps, turn = divmod(index, len(arms))
            if played + laps < games:
                return arms[turn], played + laps
            index -= (games - played) * len(arms)
            played = games
        raise IndexError("The study has no more matches.")

    def measure(self, index: int) -> dict[str, float]:
        arm, number = self.place(index)
        return arm.measure(self.seed, number)


@dataclass
class Samples:
    """The numbers of the matches played so far: eight bytes for each metric of each match."""

    study: Study
    played: int = 0
    numbers: dict[Arm, dict[str, "array[float]"]] = field(default_factory=dict)

    @property
    def complete(self) -> bool:
        return self.played == self.study.matches

    def games(self, arm: Arm) -> int:
        return len(self.numbers[arm]["moves"]) if arm in self.numbers else 0

    def add(self, measured: Mapping[str, float]) -> None:
        arm, _ = self.study.place(self.played)
        columns = self.numbers.setdefault(arm, {})
        for name, value in measured.items():
            columns.setdefault(name, array("d")).append(value)
        self.played += 1


def play_study(study: Study, jobs: int, on_match: Callable[[], object] = lambda: None) -> Samples:
    samples = Samples(study)
    try:
        with ready_pool(jobs, study.measure) as pool:
            for measured in in_order(study.measure, study.matches, pool, jobs):
                samples.add(measured)
                on_match()
    except BrokenExecutor:
        raise Refusal(
            "worker_lost", f"A worker process was ended after {samples.played:,} matches."
        ) from None
    return samples
