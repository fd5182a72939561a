"""Who is following a tournament, and so would be taken to a table. It is stored, for all servers to see."""

from collections import defaultdict
from contextlib import suppress
from time import monotonic

from app import clock
from app.features.tournaments import queries
from app.features.tournaments.state import TournamentState
from app.features.tournaments.values import EntrantId
from app.store.errors import Unavailable
from app.store.store import Store
from app.store.values import PlayerId

SAVES_UNTIL_AWAY = 4


class Attendance:
    def __init__(self, store: Store, away_after: float) -> None:
        self._store, self._away_after = store, away_after
        self._unsaved = defaultdict[str, set[PlayerId]](set)  # by tournament
        self._saved_at = 0.0

    async def note(self, state: TournamentState, entrant: EntrantId | None) -> None:
        """All who have been seen are saved together, by whoever comes when that is due."""
        if entrant is not None and (player := state.tournament.entrants[entrant].player):
            self._unsaved[state.tournament.id].add(player)
        if self._unsaved and monotonic() > self._saved_at + self._away_after / SAVES_UNTIL_AWAY:
            seen, self._unsaved, self._saved_at = self._unsaved, defaultdict(set), monotonic()
            with suppress(Unavailable):  # the standings can still be read
                await self._store.write(queries.save_seen, seen)

    async def missing(self, state: TournamentState, grace: float = 0) -> tuple[EntrantId, ...]:
        """Of those who would be paired. Each is allowed `grace` seconds more than usual."""
        tournament, since = state.tournament, clock.now() - self._away_after - grace
        there = await self._store.read(queries.seen_since, tournament.id, since)
        there.update(self._unsaved.get(tournament.id, ()))
        return tuple(each for each in state.present if tournament.entrants[each].player not in there)
