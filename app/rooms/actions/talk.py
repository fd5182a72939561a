"""Chat, the table's courtesies, and keeping order."""

from app.errors import NotAllowed, NotFound, barred
from app.rooms.actions.draft import Draft
from app.rooms.names import read_message
from app.rooms.roster import Visitor
from app.store.values import MemberId, Signal, Topic
from engine.entries import Seat
from engine.refusals import Refusal


def say(draft: Draft, visitor: Visitor, typed: object) -> None:
    text = read_message(typed, draft.settings.max_chat_length)
    member = draft.admit(visitor)
    if draft.room.chat_off:
        raise NotAllowed("chat_off", "The chat has been turned off.")
    if member.muted:
        raise NotAllowed("muted", "You have been muted in this room.")
    if draft.is_barred_here:
        raise barred()
    draft.say(member, text)


def decline(draft: Draft, visitor: Visitor) -> None:
    """Say "Sorry, not now" to an open request."""
    decline_for(draft, draft.require_player(visitor)[1])


def decline_for(draft: Draft, seat: Seat) -> None:
    match = draft.require_playing()
    # An answer that comes just after the turn's end is no mistake worth telling of.
    if seat in draft.game.invited(match.state):
        draft.signal(Signal("decline", seat, match.turn))


def thank(draft: Draft, visitor: Visitor, helper: Seat) -> None:
    member, seat = draft.require_player(visitor)
    thanked = draft.holder(helper)
    is_new = draft.match and draft.signal(Signal("thanks", seat, draft.match.turn, about=helper))
    is_granted = any((wish.seat, wish.granted_by) == (seat, helper) for wish in draft.room.talk)
    if is_granted:
        talk = (each._replace(granted_by=None) if each.seat == seat else each for each in draft.room.talk)
        draft.update(talk=tuple(talk))
    if (is_new or is_granted) and not member.muted:
        draft.thank(member, thanked)


def ready(draft: Draft, visitor: Visitor) -> None:
    """Press Next round."""
    _, seat = draft.require_player(visitor)
    draft.signal(Signal("ready", seat, draft.require_playing().round_ended_at))


def set_chat(draft: Draft, visitor: Visitor, is_on: bool) -> None:
    draft.require_host(visitor)
    switch_chat(draft, is_on, "chat_on" if is_on else "chat_off")


def switch_chat(draft: Draft, is_on: bool, news: Topic) -> None:
    if draft.room.chat_off == is_on:
        draft.update(chat_off=not is_on)
        draft.announce(news)


def mute(draft: Draft, visitor: Visitor, member_id: MemberId, muted: bool) -> None:
    draft.require_host(visitor)
    member = draft.member(member_id)
    if member.host:
        raise NotAllowed("not_host", "The person who made the room cannot be muted.")
    draft.amend(member, muted=muted)


def remove(draft: Draft, visitor: Visitor, member_id: MemberId) -> None:
    draft.require_host(visitor)
    member = draft.member(member_id)
    if member.seat is not None or member.host:
        raise Refusal("not_a_spectator", "Only a spectator can be removed.")
    if not member.removed:
        draft.amend(member, removed=True, waiting=False)
        draft.announce("removed", name=member)


def readmit(draft: Draft, visitor: Visitor, member_id: MemberId) -> None:
    draft.require_host(visitor)
    draft.amend(draft.member(member_id), removed=False)


def remove_stranger(draft: Draft, visitor: Visitor, stranger: Visitor) -> None:
    """A spectator who has said nothing is no member yet, so they become one in order to be kept out."""
    draft.require_host(visitor)
    if stranger is None:
        raise NotFound("no_such_member", "That spectator has already left.")
    remove(draft, visitor, (draft.roster.by_player.get(stranger) or draft.admit(stranger)).id)
