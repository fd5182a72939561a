"""A live match as a scene for one seat."""

from typing import Any

from app.rooms.live import LiveRoom
from app.rooms.roster import is_played_by_bot
from app.web.scene import Player, Scene
from engine.entries import Seat
from engine.match import Match


def scene_of(live: LiveRoom, match: Match, seat: Seat | None) -> Scene[Any]:
    shared = live.shared("scene", lambda: _public_scene(live, match))
    if seat is None:
        return shared
    game, signals = match.game, live.situation.room.signals
    thanks = [
        each for each in signals if each.kind == "thanks" and (each.seat, each.moment) == (seat, match.turn)
    ]
    return shared._replace(
        view=game.view(match.state, seat),
        seat=seat,
        legal=() if shared.ending else game.legal_moves(match.state, seat),
        recent=_recent(match, seat),
        thanked=tuple([each.about for each in thanks if each.about is not None]),
        between_rounds=shared.between_rounds and seat not in shared.ready,
    )


def _recent(match: Match, seat: Seat | None) -> list[Any]:
    return list(match.events_for(seat, since=match.latest_move_at - 1))


def _public_scene(live: LiveRoom, match: Match) -> Scene[Any]:
    situation, game, away = live.situation, match.game, live.standing.away
    roster, ending, (*earlier, current) = situation.roster, situation.ending, situation.room.matches
    scores = [
        max(each.scores) for each in earlier if each.ending == "played" and each.options == current.options
    ]
    return Scene(
        view=game.view(match.state, None),
        seat=None,
        players=tuple(
            [
                Player(name, is_played_by_bot(member), member.id in away)
                for name, member in zip(roster.names, roster.seats.values(), strict=True)
            ]
        ),
        legal=(),
        awaited=() if ending else game.awaited(match.state),
        invited=() if ending else game.invited(match.state),
        recent=_recent(match, None),
        result=situation.result or match.result,
        ending=ending,
        declined=situation.signalled("decline", match.turn),
        between_rounds=live.standing.between_rounds,
        ready=situation.signalled("ready", match.round_ended_at),
        best=max(scores, default=None),
    )
