"""The API's bodies and answers. They are public: fields may be added, and never renamed or removed."""

from typing import Any, Literal, NotRequired

from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypedDict

from app.store.values import Status, Termination
from engine.entries import Json


class Body(BaseModel):
    model_config = ConfigDict(strict=True)


class NewRoom(Body):
    game: str = Field(description="`parachute` or `battle-lines`.")
    options: dict[str, Any] | None = Field(None, description="Those left out have their defaults.")
    deals: list[dict[str, Any]] | None = Field(None, description="`deal` entries to use instead of shuffles.")
    move_seconds: int | None = Field(None, description="The move timer: 15, 30, 60, 120 or 300.")
    take_backs: bool = Field(False, description="Whether a lay in Parachute can be taken back.")
    listed: bool = Field(False, description="Whether strangers are offered the room's matches.")
    wants_players: bool = Field(False, description="Whether strangers are offered its lobby.")


class NewSeat(Body):
    name: str


class NewBot(Body):
    level: str = Field(description="`random`, `easy`, `normal` or `hard`.")


class SeenState(Body):
    seq: int = Field(ge=0, description="Of the state that the sender saw.")
    match: int | None = Field(None, description="Of the same state.")


class SentMove(SeenState):
    move: dict[str, Any] = Field(description="A log entry, such as one from `legal`.")


class Deleted(TypedDict):
    deleted: str


class Made(TypedDict):
    id: str
    url: str
    token: str


class SeatTaken(TypedDict):
    seat: int
    token: str


class BotSeated(TypedDict):
    seat: int


class MatchResult(TypedDict):
    finished: bool
    scores: list[int]
    winners: list[int]


class State(TypedDict):
    game: str
    options: dict[str, bool | int | str]
    players: list[str | None]
    bots: list[str | None]
    host: bool
    status: Status
    match: int
    seq: int
    seat: int | None
    view: Json | None
    legal: list[Json]
    awaited: list[int]
    invited: list[int]
    unanswered: list[int]
    result: MatchResult | None
    take_backs: bool
    can_take_back: bool
    stand_ins: list[int]
    set_deal: bool
    move_seconds: int | None
    ending: NotRequired[Termination]


class Events(TypedDict):
    events: list[Json]


class Odds(TypedDict):
    match: int
    seq: int
    outlook: float


class Health(TypedDict):
    status: Literal["ok"]


class Error(TypedDict):
    error: str
    message: str
    rule: NotRequired[str]
