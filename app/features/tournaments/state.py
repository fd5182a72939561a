"""A tournament at one moment, with what follows from it. It never changes."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal, TypeAlias

from app.features.tournaments import people
from app.features.tournaments.people import Role
from app.features.tournaments.standings import Rulings, Standing, points_at, standings_of
from app.features.tournaments.values import Entrant, EntrantId, Table, Tournament
from app.players.callers import Caller
from app.store.values import PlayerId
from engine.catalog import GAMES

Status: TypeAlias = Literal["open", "playing", "between", "finished"]
TABLE_SIZE = 4  # in a game for more than two


class TournamentState:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.game = GAMES[tournament.game]
        self.table_size = min(max(TABLE_SIZE, self.game.players[0]), self.game.players[-1])
        self.is_duel = self.table_size == 2
        self.cache: dict[Any, Any] = {}  # for what its viewers have in common

    @cached_property
    def tables(self) -> list[Table]:
        """This round's."""
        return [table for table in self.tournament.tables if table.round == self.tournament.round]

    @cached_property
    def playing(self) -> list[Table]:
        return [table for table in self.tables if table.ending is None]

    @property
    def status(self) -> Status:
        if self.playing:
            return "playing"
        if self.tournament.out_of_pairs or self.tournament.round >= self.tournament.rounds:
            return "finished"
        return "between" if self.tournament.round else "open"

    @cached_property
    def standings(self) -> list[Standing]:
        return standings_of(self.tournament, self.is_duel)

    @cached_property
    def present(self) -> list[EntrantId]:
        """Those who will be paired."""
        return [entrant for entrant, each in enumerate(self.tournament.entrants) if not each.gone]

    @property
    def in_the_running(self) -> int:
        """Someone who left before they played is not counted."""
        return sum(1 for each in self.standings if each.place and (each.played or not each.has_gone))

    def entrant_of(self, player: PlayerId) -> Entrant | None:
        return next((each for each in self.tournament.entrants if each.player == player), None)

    def role_of(self, caller: Caller | None) -> Role:
        return people.role_of(self.tournament, caller)

    def awaits(self, role: Role) -> bool:
        """Whether they may yet be called to a table."""
        return self.status != "finished" and role.entrant in self.present

    def is_missing_a_bye(self, entrant: EntrantId | None) -> bool:
        """Whether it is theirs in the round that is being played, and they have yet to come for it."""
        return bool(self.playing) and (self.tournament.round, entrant, True) in self.tournament.byes

    @property
    def has_too_few(self) -> bool:
        return len(self.present) < (2 if self.is_duel else 1)

    @cached_property
    def rulings(self) -> Rulings:
        return dict(self.tournament.rulings)

    def points_at(self, table: Table) -> Sequence[float]:
        return points_at(table, self.rulings, self.is_duel)

    @property
    def met(self) -> list[list[EntrantId]]:
        return [[each for each in table.entrants if each is not None] for table in self.tournament.tables]

    def table_of(self, entrant: EntrantId | None) -> Table | None:
        return None if entrant is None else self._tables_by_entrant.get(entrant)

    @cached_property
    def _tables_by_entrant(self) -> dict[EntrantId | None, Table]:
        return {entrant: table for table in self.tables for entrant in table.entrants}
