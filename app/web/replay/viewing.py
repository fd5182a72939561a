"""A position as one pair of eyes sees it."""

from typing import Any, NamedTuple

from app.rooms.errors import NotFound
from app.web.presenters import PRESENTERS
from app.web.replay.timeline import Position, Timeline
from app.web.room.journal import ENTRIES_SHOWN
from app.web.scene import LogLine, Player, Scene
from engine.entries import Seat
from engine.events import Logged
from engine.refusals import quoted


class Eyes(NamedTuple):
    key: str  # in links
    label: str
    seat: Seat | None = None
    all_open: bool = False


ALL_OPEN = Eyes("all", "All cards open", all_open=True)
SPECTATOR = Eyes("spectator", "As a spectator")


class Told(NamedTuple):
    line: LogLine
    is_latest: bool


def every_eyes(timeline: Timeline) -> list[Eyes]:
    seated = [Eyes(str(seat), f"As {name}", seat) for seat, name in enumerate(timeline.names)]
    return [ALL_OPEN, *seated, SPECTATOR]


def find_eyes(timeline: Timeline, key: str) -> Eyes:
    for eyes in every_eyes(timeline):
        if eyes.key == key:
            return eyes
    raise NotFound("no_such_view", f"This replay cannot be seen as {quoted(key)}.")


def scene_at(timeline: Timeline, position: Position, eyes: Eyes) -> Scene[Any]:
    game, state, over = timeline.game, position.state, position.result.finished
    return Scene(
        view=(game.open_view if eyes.all_open else game.view)(state, eyes.seat),
        seat=eyes.seat,
        players=tuple(map(Player, timeline.names)),
        legal=(),
        awaited=() if over else game.awaited(state),
        invited=() if over else game.invited(state),
        recent=_seen(timeline, position, eyes, position.since),
        result=position.result,
        ending=position.ending,
        between_rounds=position.between_rounds,
        replay=True,
    )


def log_at(timeline: Timeline, position: Position, eyes: Eyes) -> list[Told]:
    narrate = PRESENTERS[timeline.game.id].narrate
    return [
        Told(line, seq > position.since)
        for seq, event in _seen(timeline, position, eyes, position.seq - ENTRIES_SHOWN)
        if (line := narrate(event, timeline.names, eyes.seat))
    ]


def _seen(timeline: Timeline, position: Position, eyes: Eyes, since: int) -> list[Logged]:
    happened = timeline.events(since, position.seq)
    return [logged for logged in happened if eyes.all_open or logged.event.visible_to(eyes.seat)]
