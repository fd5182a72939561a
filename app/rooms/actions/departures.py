"""When a member is no longer anyone: they were forgotten, or turned out to be another member."""

from collections.abc import Collection

from app.rooms.actions import lifecycle, seating
from app.rooms.actions.draft import Draft
from app.store.values import Member, PlayerId
from engine.entries import Seat


def depart(draft: Draft, player_ids: Collection[PlayerId]) -> None:
    """Nobody is left waiting for them."""
    leaving = draft.roster.members_among(player_ids)
    if any(member.host for member in leaving):
        _pass_host_on(draft, player_ids)
    for member in leaving:
        _release(draft, member)
    if draft.room.status == "playing" and _is_deserted(draft):
        lifecycle.end_early(draft)


def clear_up(draft: Draft, unclaimed: Collection[str]) -> None:
    """Drop the matches that are nobody's any more, and the room itself if it is nobody's."""
    room = draft.room
    if _is_deserted(draft):
        draft.deletes_room = True
    elif unclaimed:
        draft.update(matches=tuple(each for each in room.matches if each.id not in unclaimed))
        if room.status == "finished" and room.matches[-1].id in unclaimed:
            lifecycle.open_lobby(draft)


def become_one(draft: Draft, player_ids: Collection[PlayerId]) -> None:
    """Two members are now one player, who keeps all that either had, once."""
    while len(members := draft.roster.members_among(player_ids)) > 1:
        kept, other = members[:2]
        asks = other.waiting and kept.seat is None and not kept.removed
        draft.amend(
            kept,
            name=other.name if asks else kept.name or other.name,
            host=kept.host or other.host,
            muted=kept.muted or other.muted,
            waiting=kept.waiting or asks,
            ticket=other.ticket if asks and not kept.waiting else kept.ticket,
        )
        _release(draft, other)


def stop_asking(draft: Draft, player_ids: Collection[PlayerId]) -> None:
    """For a device that now holds someone else's place, and so needs none of its own."""
    for member in draft.roster.members_among(player_ids):
        draft.amend(member, waiting=False)


def give_seat(draft: Draft, seat: Seat, player_ids: tuple[PlayerId, ...]) -> None:
    """The seat's member is this player from now on, and whoever else the player was here has gone."""
    holder, earlier = draft.holder(seat), draft.roster.members_among(player_ids)
    for member in earlier:
        if member.id != holder.id:
            _release(draft, member)
    # A page that they have open here goes by the id that the room already knew.
    draft.amend(holder, player=earlier[0].player if earlier else player_ids[0], stand_in=False)


def _release(draft: Draft, member: Member) -> None:
    """Their name stays on what they played and said. After a match, their seat is freed with the lobby."""
    if member.seat is not None and draft.room.status == "playing":
        _leave_match(draft, member, member.seat)
    draft.amend(member, player=None, host=False, waiting=False)
    if draft.room.status == "lobby":
        seating.free_deserted_seats(draft)
        seating.seat_those_waiting(draft)


def _leave_match(draft: Draft, member: Member, seat: Seat) -> None:
    """Where the host could still hand the seat over, a bot keeps it."""
    policy = draft.room.policy
    if not policy.seats_change and policy.may_forfeit and lifecycle.can_be_forfeited(draft.game):
        lifecycle.forfeit_seat(draft, seat)
    else:
        seating.stand_in_for(draft, member)


def _pass_host_on(draft: Draft, leaving: Collection[PlayerId]) -> None:
    staying = (each for each in draft.roster.people if each.player and each.player not in leaving)
    if heir := next(staying, None):
        draft.amend(heir, host=True)
        draft.announce("new_host", name=heir)


def _is_deserted(draft: Draft) -> bool:
    """Whether nobody is left who could do anything in the room."""
    return not any(member.player and member.has_place for member in draft.room.members)
