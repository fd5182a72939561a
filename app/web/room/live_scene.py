"""A live match as a scene for one seat."""

from collections.abc import Iterable
from typing import Any

from app.rooms.live import LiveRoom
from app.rooms.roster import is_played_by_bot
from app.store.values import Signal
from app.web.table.scene import Player, Scene
from engine.entries import Seat
from engine.invitations import worth_asking
from engine.match import Match


def scene_of(live: LiveRoom, match: Match, seat: Seat | None) -> Scene[Any]:
    """The spectators' scene is made once, and a player's is that with what only they may see."""
    public: Scene[Any] = live.cached("scene", _spectators_scene, live, match)
    if seat is None:
        return public
    game, signals = match.game, live.state.room.signals
    return public._replace(
        view=game.view(match.state, seat),
        seat=seat,
        legal=() if public.ending else game.legal_moves(match.state, seat),
        recent=match.events_for(seat, match.latest_move_at - 1) if public.recent else (),
        thanked=_thanked(signals, seat, match.turn) if signals else (),
        can_take_back=live.state.may_take_back == seat,
    )


def _thanked(signals: Iterable[Signal], seat: Seat | None, turn: int) -> tuple[Seat, ...]:
    thanks = [each for each in signals if (each.kind, each.seat, each.moment) == ("thanks", seat, turn)]
    return tuple([each.about for each in thanks if each.about is not None])


def _spectators_scene(live: LiveRoom, match: Match) -> Scene[Any]:
    state, game, ending, away = live.state, match.game, live.state.ending, live.presence.away
    *earlier, current = state.room.matches
    scores = [
        max(each.scores) for each in earlier if each.ending == "played" and each.options == current.options
    ]
    moved_at, signals = match.latest_move_at, state.room.signals
    seated = zip(state.roster.names, state.roster.seats.values(), strict=True)
    # A move from before a seat was handed over would be told as the new holder's.
    is_inherited = bool(current.handovers) and current.handovers[-1].seq >= moved_at
    pause = live.presence.pause
    return Scene(
        view=game.view(match.state, None),
        seat=None,
        players=tuple([Player(name, is_played_by_bot(member), member.id in away) for name, member in seated]),
        legal=(),
        awaited=() if ending else game.awaited(match.state),
        invited=() if ending else worth_asking(game, match.state),
        recent=() if is_inherited else match.events_for(None, moved_at - 1),
        timed_out=state.was_timed_out(moved_at),
        result=state.result or match.result,
        ending=ending,
        declined=state.signalled("decline", match.turn) if signals else (),
        between_rounds=pause is not None,
        unready=pause.unready if pause else (),
        next_round_at=pause.until if pause else None,
        ready=state.signalled("ready", match.round_ended_at) if signals else (),
        best=max(scores, default=None),
        is_only_match=state.is_arranged,
    )
