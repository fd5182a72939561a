"""A room as one caller may see it, in JSON."""

from app.clock import in_utc
from app.rooms.live import LiveRoom
from app.rooms.roster import Visitor
from app.rooms.state import RoomState
from app.web.api.schemas import State
from engine.entries import Seat
from engine.plain import compact_json, plain
from engine.talk import has_talk


def state_text(live: LiveRoom, visitor: Visitor) -> str:
    """Made once for all who see the same."""
    roster = live.state.roster
    seat, is_host = roster.seat_of(visitor), live.presence.is_host(roster.by_player.get(visitor))
    return live.cached(("json", seat, is_host), lambda: compact_json(_state(live.state, seat, is_host)))


def _state(room_state: RoomState, seat: Seat | None, is_host: bool) -> State:
    room, game, match, result = room_state.room, room_state.game, room_state.match, room_state.result
    playing, seats = room_state.playing, room_state.roster.seats
    holders = [seats.get(number) for number in range(max(seats, default=-1) + 1)]
    legal = game.legal_moves(playing.state, seat) if playing and seat is not None else ()
    state: State = {
        "game": game.id,
        "options": game.options.write(room_state.options),
        "players": [holder.name if holder else None for holder in holders],
        "bots": [holder.bot if holder else None for holder in holders],
        "stand_ins": [
            seat for seat in sorted(room_state.bots_seats) if not room_state.roster.seats[seat].bot
        ],
        "host": is_host,
        "status": room.status,
        "match": room.match,
        "seq": match.seq if match else 0,
        "seat": seat,
        "view": plain(game.view(match.state, seat)) if match else None,
        "legal": [move.to_json() for move in legal],
        "awaited": list(game.awaited(playing.state)) if playing else [],
        "invited": list(game.invited(playing.state)) if playing else [],
        "unanswered": room_state.unanswered,
        "result": plain(result),
        "take_backs": room.take_backs,
        "can_take_back": seat is not None and seat == room_state.may_take_back,
        "table_talk": room.policy.table_talk and has_talk(game),
        "talk": [remark.to_json() for remark in room.talk],
        "set_deal": room_state.has_set_deal,
        "move_seconds": room.move_seconds,
        "move_days": room.move_days,
        "deadline": in_utc(room.deadline) if room.deadline else None,
    }
    if room.move_days and seat is not None:
        state["keep"] = list(seats[seat].keep)
    if room_state.ending:
        state["ending"] = room_state.ending
    return state
