"""The encoding as functions on the `state` that a bot of one's own is given."""

from collections.abc import Sequence
from functools import cache
from operator import index
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex, cast

from app.environments.catalog import find_encoding
from app.environments.encoding import Choices, Encoding, Observation, Observer
from engine.entries import Json, Move, Seat

if TYPE_CHECKING:
    from pydantic import TypeAdapter


def observe(state: Json) -> Observation:
    """What the environment would give this seat here: `observation` and `action_mask`."""
    encoding = find_encoding(state["game"])
    view = _reader(encoding.view).validate_python(state["view"])
    observer = _observer_after(state["events"], encoding, view.options, state["seat"])
    return encoding.observation(observer, view, _choices(state, encoding, view))


def move_for(state: Json, action: SupportsIndex) -> Json | None:
    """What `choose` returns for an action: one of `state["legal"]`, or None for a pass."""
    encoding = find_encoding(state["game"])
    choices = _choices(state, encoding, _reader(encoding.view).validate_python(state["view"]))
    if index(action) not in choices:
        raise ValueError(f"Action {action} is not legal here. The action mask allows {sorted(choices)}.")
    move = choices[index(action)]
    return None if move is None else move.to_json()


def _choices(state: Json, encoding: Encoding, view: Any) -> Choices:
    legal = [cast(Move, encoding.game.read_entry(move)) for move in state["legal"]]
    return encoding.choices(legal, view, state["seat"]) if legal else {}


@cache
def _reader(kind: type) -> "TypeAdapter[Any]":
    """From plain JSON values back to the engine's own, so that one encoding serves both."""
    from pydantic import TypeAdapter  # an environment has no use for it, and it is slow to load

    return TypeAdapter(kind)


class _Followed(NamedTuple):
    observer: Observer
    events: int
    last_event: Json


_latest: dict[Seat, _Followed] = {}


def _observer_after(events: Sequence[Json], encoding: Encoding, options: Any, seat: Seat) -> Observer:
    """A bot's list of events only grows, so the last call's work is carried on if these go on from it."""
    known = _latest.pop(seat, None)
    if known and len(events) >= known.events and events[known.events - 1] is known.last_event:
        observer, news = known.observer, events[known.events :]
    else:
        observer, news = encoding.observer(options, seat), events
    kinds: dict[str, type] = {kind.kind: kind for kind in encoding.events}
    for event in news:
        if event["event"] in kinds:
            observer.follow(_reader(kinds[event["event"]]).validate_python(event))
    if events:
        _latest[seat] = _Followed(observer, len(events), events[-1])
    return observer
