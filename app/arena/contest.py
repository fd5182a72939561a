"""Who sits where. Every deal is played once at each of a contest's tables."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple, TypeVar

from app.features.lab.simulation import LevelBot, Player, Simulation
from engine.catalog import find_game, table_size
from engine.entries import Seat
from engine.refusals import Malformed

OutcomeT = TypeVar("OutcomeT")

COMPANY = LevelBot("normal")


class Appearance(NamedTuple):
    """One entrant in one seat. Entrants go by number, since two may have one name."""

    entrant: int
    table: int
    seat: Seat
    rival: int | None  # in a duel


@dataclass(frozen=True)
class Contest:
    entrants: int
    tables: tuple[Simulation, ...]
    appearances: tuple[Appearance, ...]

    @property
    def players(self) -> int:
        return len(self.tables[0].players)

    @property
    def is_of_duels(self) -> bool:
        return self.players == 2


def plan_contest(
    game_id: str, entrants: Sequence[Player], players: int | None, options: Mapping[str, str], seed: int
) -> Contest:
    """Raises `Malformed` for a game, option or size of table that does not exist, and for a lone bot."""
    game = find_game(game_id)
    size, rules = table_size(game, players), game.options.parse(options)
    if len(entrants) < 2:
        raise Malformed("too_few_bots", "A contest needs two bots or more. Add another, such as normal.")
    # The same bots in the same seats would play the same match again, so they share a table.
    numbers: dict[tuple[Player, ...], int] = {}
    appearances = tuple(
        Appearance(entrant, numbers.setdefault(seated, len(numbers)), seat, rival)
        for seated, entrant, seat, rival in (_duels(entrants) if size == 2 else _in_company(entrants, size))
    )
    tables = tuple(Simulation(game.id, rules, seated, seed, with_records=False) for seated in numbers)
    return Contest(len(entrants), tables, appearances)


def play_numbered(
    play: Callable[[Simulation, int], OutcomeT], tables: Sequence[Simulation], number: int
) -> OutcomeT:
    """Matches are numbered deal by deal, and within a deal by table."""
    deal, table = divmod(number, len(tables))
    return play(tables[table], deal)


class _Seating(NamedTuple):
    seated: tuple[Player, ...]
    entrant: int
    seat: Seat
    rival: int | None = None


def _duels(entrants: Sequence[Player]) -> Iterator[_Seating]:
    for first, second in permutations(range(len(entrants)), 2):
        seated = (entrants[first], entrants[second])
        yield _Seating(seated, first, 0, rival=second)
        yield _Seating(seated, second, 1, rival=first)


def _in_company(entrants: Sequence[Player], size: int) -> Iterator[_Seating]:
    for entrant, player in enumerate(entrants):
        for seat in range(size):
            yield _Seating(tuple(player if each == seat else COMPANY for each in range(size)), entrant, seat)
