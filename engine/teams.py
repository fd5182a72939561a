"""What a table achieved together, in a game that is played as a team."""

from typing import Any, NamedTuple, Protocol, runtime_checkable


class TeamRecord(NamedTuple):
    best_round: int
    helped: tuple[int, ...]  # how often each seat did


@runtime_checkable
class IsForTeams(Protocol):
    def team_record(self, state: Any) -> TeamRecord:
        """Of a match that was played to its end."""
