"""When someone does not move. Whatever the cause, a bot plays their seat in sight of all."""

from app.rooms.actions import lifecycle, seating
from app.rooms.actions.draft import Draft
from app.rooms.presence import Presence
from app.rooms.roster import Visitor
from app.rooms.state import RoomState
from app.store.values import Signal
from engine.entries import Seat
from engine.match import Match


def arrive(draft: Draft, visitor: Visitor) -> None:
    """Opening the room is no tap, so it dismisses no stand-in."""
    if draft.room.status == "lobby":
        seating.seat_those_waiting(draft)
    elif (seat := draft.roster.seat_of(visitor)) is not None and draft.saved.is_awaiting_arrival(seat):
        draft.signal(Signal("came", seat, 0))


def run_out_of_time(draft: Draft, match: Match, seat: Seat) -> None:
    """A bot has the rest of the turn; or, for someone who is away, the seat until they are back."""
    member = draft.holder(seat)
    if member.id in draft.presence.away:
        if not (draft.room.policy.expects_players and lifecycle.can_be_forfeited(draft.game)):
            seating.stand_in_for(draft, member)
        elif not match.last_moved_at[seat] or draft.saved.was_timed_out(match.last_moved_at[seat]):
            _forfeit(draft, seat)
            return
    draft.signal(Signal("out_of_time", seat, match.turn))


def _forfeit(draft: Draft, seat: Seat) -> None:
    if len(lifecycle.no_shows(draft)) == len(draft.roster.seats):
        lifecycle.end_early(draft, "nobody_came")
    else:
        lifecycle.forfeit_seat(draft, seat, "stayed_away")


def missed_helpers(state: RoomState, presence: Presence) -> list[Seat]:
    """Those whose help an unattended table would go without. Their own timer may be a lap away."""
    if not (presence.away and state.runs_unattended):
        return []
    return [
        seat
        for seat in state.unanswered
        if seat not in state.bots_seats
        and state.roster.seats[seat].id in presence.away
        and (seat in presence.replaceable or state.is_awaiting_arrival(seat))
    ]


def cover_for_helpers(draft: Draft) -> None:
    for seat in missed_helpers(draft.saved, draft.presence):
        seating.stand_in_for(draft, draft.holder(seat))


def abandon_if_deserted(draft: Draft) -> None:
    if draft.room.status == "playing" and draft.presence.is_deserted:
        lifecycle.end_early(draft, "deserted")


def count_covered_move(draft: Draft, match: Match, seat: Seat) -> None:
    """For the move that a bot is about to make in a person's seat."""
    if seat in draft.saved.out_of_time:
        moved_at = match.last_moved_at[seat]
        goes_on = moved_at > match.turn_began_at and draft.saved.was_timed_out(moved_at)
        draft.announce_timeout(draft.holder(seat), goes_on)
    covered = list(draft.room.matches[-1].covered or [0] * match.players)
    covered[seat] += 1
    draft.amend_match(covered=tuple(covered))


def take_over(draft: Draft, visitor: Visitor) -> None:
    """The player takes their seat back from whichever bot has it."""
    member = draft.roster.by_player.get(visitor)
    if member and member.stand_in:
        draft.amend(member, stand_in=False, missed=0)
        draft.announce("back", name=member)
    if member and member.seat in draft.saved.out_of_time:
        others = (
            each for each in draft.room.signals if (each.kind, each.seat) != ("out_of_time", member.seat)
        )
        draft.update(signals=tuple(others))
