"""A room as one caller may see it, in JSON."""

import json

from app.rooms.keys import Caller
from app.rooms.live import LiveRoom
from app.rooms.situation import Situation
from app.web.api.shapes import State
from engine.entries import Seat
from engine.plain import plain

_compact = json.JSONEncoder(separators=(",", ":")).encode


def state_text(live: LiveRoom, caller: Caller) -> str:
    """Made once for all who see the same."""
    roster = live.situation.roster
    seat, is_host = roster.seat_of(caller), live.standing.is_host(roster.by_token.get(caller))
    return live.shared(("json", seat, is_host), lambda: _compact(_state(live.situation, seat, is_host)))


def _state(situation: Situation, seat: Seat | None, is_host: bool) -> State:
    room, game, match, result = situation.room, situation.game, situation.match, situation.result
    playing, seats = situation.playing, situation.roster.seats
    holders = [seats.get(number) for number in range(max(seats, default=-1) + 1)]
    legal = game.legal_moves(playing.state, seat) if playing and seat is not None else ()
    state: State = {
        "game": game.id,
        "options": game.options.write(situation.options),
        "players": [holder.name if holder else None for holder in holders],
        "bots": [holder.bot if holder else None for holder in holders],
        "host": is_host,
        "status": room.status,
        "match": room.match,
        "seq": match.seq if match else 0,
        "seat": seat,
        "view": plain(game.view(match.state, seat)) if match else None,
        "legal": [move.to_json() for move in legal],
        "awaited": list(game.awaited(playing.state)) if playing else [],
        "invited": list(game.invited(playing.state)) if playing else [],
        "result": plain(result),
        "set_deal": situation.has_set_deal,
        "move_seconds": room.move_seconds,
    }
    if situation.ending:
        state["ending"] = situation.ending
    return state
