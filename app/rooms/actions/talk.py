"""Chat, the table's courtesies, and keeping order."""

from app.errors import NotAllowed
from app.rooms.actions.draft import Draft
from app.rooms.keys import Caller
from app.rooms.names import read_message
from app.rooms.roster import shown_name
from app.store.values import Member, MemberId, Signal
from engine.entries import Seat
from engine.refusals import Refusal


def say(draft: Draft, caller: Caller, typed: object) -> None:
    text = read_message(typed, draft.settings.max_chat_length)
    member = draft.admit(caller)
    if member.muted and member.seat is None:
        raise NotAllowed("muted", "The host has muted you.")
    draft.say(member, text)


def decline(draft: Draft, caller: Caller) -> None:
    """Say "Sorry, not now" to an open request."""
    decline_for(draft, draft.require_player(caller)[1])


def decline_for(draft: Draft, seat: Seat) -> None:
    match = draft.require_playing()
    # An answer that comes just after the turn's end is no mistake worth telling of.
    if seat in draft.game.invited(match.state):
        draft.signal(Signal("decline", seat, match.turn))


def thank(draft: Draft, caller: Caller, helper: Seat) -> None:
    member, seat = draft.require_player(caller)
    name = shown_name(draft.holder(helper))
    if draft.match and draft.signal(Signal("thanks", seat, draft.match.turn, about=helper)):
        draft.say(member, f"Thank you, {name}!")


def ready(draft: Draft, caller: Caller) -> None:
    """Press Next round."""
    _, seat = draft.require_player(caller)
    draft.signal(Signal("ready", seat, draft.require_playing().round_ended_at))


def mute(draft: Draft, caller: Caller, member_id: MemberId, muted: bool) -> None:
    draft.require_host(caller, "mute a spectator")
    draft.amend(_spectator(draft, member_id), muted=muted)


def remove(draft: Draft, caller: Caller, member_id: MemberId) -> None:
    draft.require_host(caller, "remove a spectator")
    member = _spectator(draft, member_id)
    if not member.removed:
        draft.amend(member, removed=True, waiting=False)
        draft.announce(f"The host removed {shown_name(member)}.")


def _spectator(draft: Draft, member_id: MemberId) -> Member:
    member = draft.member(member_id)
    if member.seat is not None or member.host:
        raise Refusal("not_a_spectator", "Only a spectator can be muted or removed.")
    return member
