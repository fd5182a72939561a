"""Chat, the table's courtesies, and keeping order."""

from app.errors import NotAllowed, NotFound
from app.rooms.actions.draft import Draft
from app.rooms.keys import Caller
from app.rooms.names import read_message
from app.store.values import MemberId, Signal
from engine.entries import Seat
from engine.refusals import Refusal


def say(draft: Draft, caller: Caller, typed: object) -> None:
    text = read_message(typed, draft.settings.max_chat_length)
    member = draft.admit(caller)
    if draft.room.chat_off:
        raise NotAllowed("chat_off", "The host has turned the chat off.")
    if member.muted:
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
    thanked = draft.holder(helper)
    is_new = draft.match and draft.signal(Signal("thanks", seat, draft.match.turn, about=helper))
    if is_new and not member.muted:
        draft.thank(member, thanked)


def ready(draft: Draft, caller: Caller) -> None:
    """Press Next round."""
    _, seat = draft.require_player(caller)
    draft.signal(Signal("ready", seat, draft.require_playing().round_ended_at))


def set_chat(draft: Draft, caller: Caller, is_on: bool) -> None:
    draft.require_host(caller)
    if draft.room.chat_off == is_on:
        draft.update(chat_off=not is_on)
        draft.announce("chat_on" if is_on else "chat_off")


def mute(draft: Draft, caller: Caller, member_id: MemberId, muted: bool) -> None:
    draft.require_host(caller)
    member = draft.member(member_id)
    if member.host:
        raise NotAllowed("not_host", "The person who made the room cannot be muted.")
    draft.amend(member, muted=muted)


def remove(draft: Draft, caller: Caller, member_id: MemberId) -> None:
    draft.require_host(caller)
    member = draft.member(member_id)
    if member.seat is not None or member.host:
        raise Refusal("not_a_spectator", "Only a spectator can be removed.")
    if not member.removed:
        draft.amend(member, removed=True, waiting=False)
        draft.announce("removed", name=member)


def remove_stranger(draft: Draft, caller: Caller, stranger: Caller) -> None:
    """A spectator who has said nothing is no member yet, so they become one in order to be kept out."""
    draft.require_host(caller)
    if stranger is None:
        raise NotFound("no_such_member", "That spectator has already left.")
    remove(draft, caller, (draft.roster.by_token.get(stranger) or draft.admit(stranger)).id)
