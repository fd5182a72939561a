"""How long a bot waits before it moves, in multiples of the setting `bot_pace`.

It follows from public facts alone, so no wait tells what a hand holds. A wait is for people to take in
the move before it, which is why it depends on that move and not on the bot's own.
"""

from collections.abc import Collection

from app.rooms.state import RoomState
from engine.entries import Move, Seat
from engine.match import Match

OPENING = 2.5  # to take in a new table
TAKE_BACK = 2.5  # for a person to take a move back
AFTER_HELP = 1.25  # for a person to use one bot's help before the next covers it
AFTER_REQUEST = 1  # for a person who has asked for help to say what they want
QUICKEST_LOOK = 0.4  # several bots share one pace between them, down to this
NOTHING_TO_SEE = 0.08
SHOW = 2  # at a table of bots alone, so that spectators can follow
SHOW_NOTHING_TO_SEE = 0.4


def paces(state: RoomState, match: Match, has_waited: bool) -> float:
    """`has_waited` says that another bot has already waited since the latest move, and then passed."""
    if not match.latest_move_at:
        return OPENING
    seats = state.roster.seats
    people = seats.keys() - state.bots_seats
    latest = match.events_for(None, match.latest_move_at - 1)
    needs_a_look = not has_waited and any(event.needs_a_look for _, event in latest)
    if not people:
        return SHOW if needs_a_look else SHOW_NOTHING_TO_SEE
    if not needs_a_look:
        has_just_asked = not has_waited and state.bots_talk and _is_request(match, people)
        return AFTER_REQUEST if has_just_asked else NOTHING_TO_SEE
    if state.may_take_back in people:
        return TAKE_BACK
    awaited, last = match.game.awaited(match.state), match.log[-1]
    was_helped = isinstance(last, Move) and last.seat not in awaited and match.game.invited(match.state)
    if was_helped and awaited[0] in people:
        return AFTER_HELP
    return max(QUICKEST_LOOK, 1 / (len(seats) - len(people)))


def _is_request(match: Match, people: Collection[Seat]) -> bool:
    last = match.log[-1]
    return isinstance(last, Move) and last.seat in people and bool(match.game.invited(match.state))
