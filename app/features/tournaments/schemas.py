"""The API's bodies and answers for tournaments. Fields may be added, and never renamed or removed."""

from typing import Any, Literal

from pydantic import Field
from typing_extensions import TypedDict

from app.web.api.schemas import Body


class NewTournament(Body):
    game: str = Field(description="`parachute` or `battle-lines`.")
    rounds: int
    options: dict[str, Any] | None = Field(None, description="Those left out have their defaults.")
    title: str | None = None
    move_seconds: int | None = Field(None, description="The move timer: 15, 30, 60, 120 or 300.")


class NewRound(Body):
    round: int = Field(description="Counted from 1.")


class Entered(TypedDict):
    entrant: int
    token: str


class EntrantStanding(TypedDict):
    entrant: int
    place: int | None
    name: str
    points: int | float
    tie_break: int | float
    withdrawn: bool


class TournamentTable(TypedDict):
    round: int
    room: str
    entrants: list[int | None]


class TournamentBye(TypedDict):
    round: int
    entrant: int


class Tournament(TypedDict):
    game: str
    options: dict[str, bool | int | str]
    title: str
    move_seconds: int | None
    rounds: int
    round: int
    status: Literal["open", "playing", "between", "finished"]
    out_of_pairs: bool
    closed: bool
    standings: list[EntrantStanding]
    tables: list[TournamentTable]
    byes: list[TournamentBye]
    organiser: bool
    entrant: int | None
    room: str | None
