"""A replay's position from one point of view."""

from typing import Any, NamedTuple

from app.errors import NotFound
from app.features.replays.timeline import Position, Timeline
from app.web.language.words import _
from app.web.room.log import ENTRIES_SHOWN
from app.web.table.scene import LogLine, Player, Presenter, Scene
from engine.entries import Seat
from engine.events import Logged
from engine.refusals import quoted


class Viewpoint(NamedTuple):
    key: str  # in links
    label: str
    seat: Seat | None = None
    all_open: bool = False


class ReplayLine(NamedTuple):
    line: LogLine
    is_latest: bool


def viewpoints_of(timeline: Timeline) -> list[Viewpoint]:
    seated = [
        Viewpoint(str(seat), _("As %(name)s", name=name), seat) for seat, name in enumerate(timeline.names)
    ]
    return [
        Viewpoint("all", _("All cards"), all_open=True),
        *seated,
        Viewpoint("spectator", _("As a spectator")),
    ]


def find_viewpoint(timeline: Timeline, key: str) -> Viewpoint:
    for viewpoint in viewpoints_of(timeline):
        if viewpoint.key == key:
            return viewpoint
    raise NotFound("no_such_view", "This replay cannot be seen as %(key)s.", key=quoted(key))


def scene_at(timeline: Timeline, position: Position, viewpoint: Viewpoint) -> Scene[Any]:
    game, state, over = timeline.game, position.state, position.result.finished
    return Scene(
        view=(game.open_view if viewpoint.all_open else game.view)(state, viewpoint.seat),
        seat=viewpoint.seat,
        players=tuple(map(Player, timeline.names)),
        legal=(),
        awaited=() if over else game.awaited(state),
        invited=() if over else game.invited(state),
        recent=_seen(timeline, position, viewpoint, position.since),
        result=position.result,
        ending=position.ending,
        between_rounds=position.between_rounds,
        replay=True,
    )


def log_at(
    presenter: Presenter, timeline: Timeline, position: Position, viewpoint: Viewpoint
) -> list[ReplayLine]:
    return [
        ReplayLine(line, seq > position.since)
        for seq, event in _seen(timeline, position, viewpoint, position.seq - ENTRIES_SHOWN)
        if (line := presenter.narrate(event, timeline.names, viewpoint.seat))
    ]


def _seen(timeline: Timeline, position: Position, viewpoint: Viewpoint, since: int) -> list[Logged]:
    happened = timeline.events(since, position.seq)
    return [logged for logged in happened if viewpoint.all_open or logged.event.visible_to(viewpoint.seat)]
