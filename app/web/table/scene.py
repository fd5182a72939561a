"""What a presenter is given, and what it must offer. A scene holds only what its viewer may see."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from app.web.rendering.regions import Region
from app.web.table.controls import Only
from engine.entries import Json, Move, Seat
from engine.events import Event, Logged
from engine.game import Result
from engine.talk import Talk

ViewT = TypeVar("ViewT")


class Player(NamedTuple):
    name: str
    bot: bool = False  # a bot, or a person for whom one stands in
    away: bool = False


class Scene(NamedTuple, Generic[ViewT]):
    view: ViewT
    seat: Seat | None  # the viewer's; None for a spectator
    players: tuple[Player, ...]
    legal: Sequence[Move]
    awaited: tuple[Seat, ...]
    invited: tuple[Seat, ...]
    recent: Sequence[Logged]  # the latest move's events, with those of the chance entries after it
    result: Result
    ending: str | None = None  # once the match is over: played, forfeit or abandoned
    why_ended: str = ""  # the room's own sentence on a match that was cut short
    declined: tuple[Seat, ...] = ()  # who said "Sorry, not now" in this turn
    thanked: tuple[Seat, ...] = ()  # whom the viewer has thanked in this turn
    talk: Talk = ()
    may_talk: bool = False  # the viewer may make the game's own remarks
    between_rounds: bool = False  # a round has just ended, and the table still pauses on its scores
    round_end: ViewT | None = None  # in a live match, a spectator's view as the latest round ended
    ready: tuple[Seat, ...] = ()  # who has pressed Next round in that pause
    unready: tuple[Seat, ...] = ()  # for whom it waits
    next_round_at: float | None = None  # when it ends all the same, in seconds since 1970
    has_take_backs: bool = False  # the room allows them
    can_take_back: bool = False
    timed_out: bool = False  # the latest move was made by the timer
    missed: Sequence[Logged] = ()  # what came before `recent`, and a big screen has not been shown
    best: int | None = None  # the highest score of this room's earlier matches under the same rules
    is_only_match: bool = False  # its room will have no other
    keep: str | None = None  # for a player over days: the ranks that are not given as help in their absence
    replay: bool = False  # a finished match, looked at again: nothing can be played
    only: Only | None = None  # all that a guide lets the viewer do


class LogLine(NamedTuple):
    text: str
    notable: bool = False


class Presenter(Protocol):
    """Turns one game's views into regions, its events into sentences, and its forms into log entries."""

    stage: str  # the template that lays the regions out; it is given them as `regions`, by id

    def regions(self, scene: Scene[Any]) -> list[Region]:
        """The same ids all through a match. `caption` goes in the top bar, `scoreboard` at the side."""

    def narrate(
        self, event: Event, names: Sequence[str], viewer: Seat | None, timed_out: bool = False
    ) -> LogLine | None:
        """The event as a sentence for the log and the screen reader, or None if it needs none."""

    def read_form(self, seat: Seat, form: Mapping[str, object]) -> Json:
        """The log entry that a form means. Raises `Malformed`, with a sentence for the player."""
