"""The API's bodies and answers. They are public: fields may be added, and never renamed or removed."""

from typing import Annotated, Any, Literal, NotRequired, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator
from typing_extensions import TypedDict

from app.store.values import Status, Termination
from engine.entries import Json
from engine.talk import Remark


class Body(BaseModel):
    model_config = ConfigDict(strict=True)


class NewRoom(Body):
    game: str = Field(description="`parachute` or `battle-lines`.")
    options: dict[str, Any] | None = Field(None, description="Those left out have their defaults.")
    deals: list[dict[str, Any]] | None = Field(None, description="`deal` entries to use instead of shuffles.")
    move_seconds: int | None = Field(None, description="The move timer: 15, 30, 60, 120 or 300.")
    move_days: int | None = Field(None, description="From 1 to 14 a turn, in place of `move_seconds`.")
    starts_with: int | None = Field(None, description="The match starts by itself once so many sit.")
    take_backs: bool = Field(False, description="Whether a lay in Parachute can be taken back.")
    table_talk: bool = Field(True, description="Whether Parachute's own remarks can be made.")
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


Rank = Annotated[str, Field(pattern="^[2-9TJQKA]$", description="Ten is `T`.")]


class Kept(Body):
    ranks: list[Rank] = Field(max_length=52)


class KeptRank(Body):
    rank: Rank


class Said(Body):
    say: Literal["point", "want", "have", "wait", "go", "thanks", "well_played", "good_luck", "oops"]
    place: int | None = Field(None, ge=0, description="For `point`: a head's.")
    rank: Rank | None = Field(None, description="For `want` and `have`.")

    @model_validator(mode="after")
    def _has_its_subject(self) -> Self:
        needed = {"point": "place", "want": "rank", "have": "rank"}.get(self.say)
        if needed and getattr(self, needed) is None:
            raise ValueError(f"{self.say} needs a {needed}")
        return self

    def remark(self) -> Remark:
        """For seat 0, until it is known who speaks."""
        place, rank = (
            self.place if self.say == "point" else None,
            self.rank if self.say in ("want", "have") else None,
        )
        return Remark(0, self.say, place, rank)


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
    table_talk: bool
    talk: list[Json]
    set_deal: bool
    move_seconds: int | None
    move_days: int | None
    deadline: str | None
    keep: NotRequired[list[str]]
    ending: NotRequired[Termination]


class Events(TypedDict):
    match: int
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
