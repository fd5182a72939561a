"""A live match as a scene for one seat."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from app.rooms.live import LiveRoom
from app.rooms.roster import Roster, is_played_by_bot
from app.store.values import Ending, MemberId, Signal
from app.web.scene import Player, Scene
from engine.entries import Seat
from engine.game import Result
from engine.match import Match


class _Stage(NamedTuple):
    """What every seat's scene has in common."""

    players: tuple[Player, ...]
    awaited: tuple[Seat, ...]
    invited: tuple[Seat, ...]
    recent_after: int
    result: Result
    ending: Ending | None
    declined: tuple[Seat, ...]
    ready: tuple[Seat, ...]
    best: int | None


def scene_of(live: LiveRoom, match: Match, seat: Seat | None) -> Scene[Any]:
    players, awaited, invited, recent_after, result, ending, declined, ready, best = live.shared(
        "stage", _stage, live, match
    )
    game, state, signals = match.game, match.state, live.situation.room.signals
    view, recent = game.view(state, seat), match.events_for(seat, recent_after)
    legal = () if ending or seat is None else game.legal_moves(state, seat)
    thanked = _thanked(signals, seat, match.turn) if signals else ()
    pausing = live.standing.between_rounds and seat not in ready
    return Scene(
        view,
        seat,
        players,
        legal,
        awaited,
        invited,
        recent,
        result,
        ending,
        declined,
        thanked,
        pausing,
        ready,
        best,
    )


def _thanked(signals: Iterable[Signal], seat: Seat | None, turn: int) -> tuple[Seat, ...]:
    thanks = [each for each in signals if (each.kind, each.seat, each.moment) == ("thanks", seat, turn)]
    return tuple([each.about for each in thanks if each.about is not None])


def _stage(live: LiveRoom, match: Match) -> _Stage:
    situation, game, ending = live.situation, match.game, live.situation.ending
    *earlier, current = situation.room.matches
    scores = [
        max(each.scores) for each in earlier if each.ending == "played" and each.options == current.options
    ]
    return _Stage(
        players=_players(situation.roster, live.standing.away),
        awaited=() if ending else game.awaited(match.state),
        invited=() if ending else game.invited(match.state),
        recent_after=match.latest_move_at - 1,
        result=situation.result or match.result,
        ending=ending,
        declined=situation.signalled("decline", match.turn),
        ready=situation.signalled("ready", match.round_ended_at),
        best=max(scores, default=None),
    )


@lru_cache(maxsize=4096)
def _players(roster: Roster, away: frozenset[MemberId]) -> tuple[Player, ...]:
    seated = zip(roster.names, roster.seats.values(), strict=True)
    return tuple([Player(name, is_played_by_bot(member), member.id in away) for name, member in seated])
