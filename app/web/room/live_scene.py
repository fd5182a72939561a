"""A live match as a scene for one seat."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from app.rooms.live import LiveRoom
from app.store.values import MatchHeading, Signal
from app.web.table.scene import Player, Scene
from engine.entries import Seat
from engine.invitations import worth_asking
from engine.match import Match


def scene_of(live: LiveRoom, match: Match, seat: Seat | None) -> Scene[Any]:
    if seat is None:
        return live.cached("scene", _spectators_scene, live, match)
    return _players_scene(live, match, seat)


def _players_scene(live: LiveRoom, match: Match, seat: Seat) -> Scene[Any]:
    """The spectators' scene, with what only that seat may see."""
    public, game, signals = scene_of(live, match, None), match.game, live.state.room.signals
    if seat in public.invited and live.state.is_spared(seat):
        public = public._replace(invited=tuple(each for each in public.invited if each != seat))
    return public._replace(
        view=game.view(match.state, seat),
        seat=seat,
        legal=() if public.ending else game.legal_moves(match.state, seat),
        recent=match.events_for(seat, match.latest_move_at - 1) if public.recent else (),
        thanked=_thanked(signals, seat, match.turn) if signals else (),
        may_talk=public.may_talk and not live.state.roster.seats[seat].muted,
        has_take_backs=live.state.room.take_backs,
        can_take_back=live.state.may_take_back == seat,
        keep=live.state.roster.seats[seat].keep if live.state.room.move_days else None,
    )


def _thanked(signals: Iterable[Signal], seat: Seat | None, turn: int) -> tuple[Seat, ...]:
    thanks = [each for each in signals if (each.kind, each.seat, each.moment) == ("thanks", seat, turn)]
    return tuple([each.about for each in thanks if each.about is not None])


def _best(matches: Iterable[MatchHeading]) -> int | None:
    *earlier, current = matches
    alike = (each for each in earlier if each.ending == "played" and each.options == current.options)
    return max((max(each.scores) for each in alike), default=None)


@lru_cache(maxsize=4096)
def _players(names: tuple[str, ...], bots: frozenset[Seat], away: tuple[Seat, ...]) -> tuple[Player, ...]:
    return tuple(Player(name, seat in bots, seat in away) for seat, name in enumerate(names))


def _spectators_scene(live: LiveRoom, match: Match) -> Scene[Any]:
    state, game, ending, away = live.state, match.game, live.state.ending, live.presence.away
    roster, current = state.roster, state.room.matches[-1]
    away_seats = tuple([seat for seat, each in roster.seats.items() if each.id in away]) if away else ()
    moved_at, signals = match.latest_move_at, state.room.signals
    # A move from before a seat was handed over would be told as the new holder's.
    is_inherited = bool(current.handovers) and current.handovers[-1].seq >= moved_at
    pause = live.presence.pause
    return Scene(
        view=game.view(match.state, None),
        seat=None,
        players=_players(roster.names, roster.bots_seats, away_seats),
        legal=(),
        awaited=() if ending else game.awaited(match.state),
        invited=() if ending else worth_asking(game, match.state),
        recent=() if is_inherited else match.events_for(None, moved_at - 1),
        timed_out=state.was_timed_out(moved_at),
        result=state.result or match.result,
        ending=ending,
        declined=state.signalled("decline", match.turn) if signals else (),
        talk=state.room.talk,
        may_talk=state.room.policy.table_talk,
        between_rounds=pause is not None,
        round_end=game.view(match.state_at_round_end, None) if match.round_ended_at else None,
        unready=pause.unready if pause else (),
        next_round_at=pause.until if pause else None,
        ready=state.signalled("ready", match.round_ended_at) if signals else (),
        best=_best(state.room.matches) if len(state.room.matches) > 1 else None,
        is_only_match=not state.room.policy.seats_change,
    )
