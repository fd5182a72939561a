"""A live match's earlier positions, for a spectator, or for a player who comes back to a match over days."""

from itertools import takewhile
from typing import Any

from app.rooms.live import LiveRoom
from app.web.table.scene import Player, Scene
from engine.entries import Move, Seat
from engine.events import Logged
from engine.match import Match
from engine.take_backs import RevocableMatch


def _is_position(match: RevocableMatch, seq: int) -> bool:
    """As in a replay: one follows each move and its chance, and a round's scores have their own."""
    return seq == match.seq or isinstance(match.log[seq], Move) or _ends_round(match, seq)


def _ends_round(match: RevocableMatch, seq: int) -> bool:
    return any(event.ends_round for _, event in match.events_between(seq - 1, seq))


def position_near(match: RevocableMatch, seq: int, backwards: bool) -> int:
    """The first at or beyond that length of the log, in one direction."""
    seq = min(max(seq, 1), match.seq)
    while not _is_position(match, seq):
        backwards = backwards and seq > 1
        seq += -1 if backwards else 1
    return seq


def moved_at(match: Match, seq: int) -> int:
    """The length of the log after the last move before then; 0 if there was none."""
    while seq and not isinstance(match.log[seq - 1], Move):
        seq -= 1
    return seq


def past_scene(live: LiveRoom, match: RevocableMatch, seq: int, seat: Seat | None = None) -> Scene[Any]:
    game, state = match.game, match.state_at(seq)
    before = position_near(match, seq - 1, backwards=True)
    happened: list[Logged] = match.events_between(before if before < seq else 0, seq)
    names = list(live.state.roster.names)
    for handover in takewhile(lambda each: seq <= each.seq, reversed(live.state.room.matches[-1].handovers)):
        names[handover.seat] = handover.name
    return Scene(
        view=game.view(state, seat),
        seat=seat,
        players=tuple(map(Player, names)),
        legal=(),
        awaited=game.awaited(state),
        invited=game.invited(state),
        recent=[logged for logged in happened if logged.event.visible_to(seat)],
        result=game.result(state),
        between_rounds=_ends_round(match, seq),
        replay=True,
    )
