"""Carrying a seat to another device, with a code that works once."""

import time

from app.errors import NotAllowed
from app.rooms.actions.draft import Draft
from app.rooms.keys import Caller, device_code_hash
from app.store.values import Grant, Member, MemberId
from engine.refusals import Refusal

MOST_DEVICES = 10


def _player_or_host(draft: Draft, caller: Caller) -> Member:
    member = draft.roster.by_token.get(caller)
    return member if member and member.host else draft.require_player(caller)[0]


def sign_out_others(draft: Draft, caller: Caller) -> None:
    """End the caller's other devices, and any link that they have made for one."""
    member = _player_or_host(draft, caller)
    kept = (grant for grant in draft.room.grants if grant.member != member.id or grant.secret_hash == caller)
    draft.update(grants=tuple(kept))


def offer_code(draft: Draft, caller: Caller, code: str) -> None:
    """A member's new code ends their earlier one."""
    member = _player_or_host(draft, caller)
    if len(draft.roster.tokens[member.id]) >= MOST_DEVICES:
        raise Refusal(
            "too_many_devices", "A seat can be open on at most %(most)s devices.", most=MOST_DEVICES
        )
    kept = (grant for grant in draft.room.grants if grant.expires_at is None or grant.member != member.id)
    expires_at = time.time() + draft.settings.device_link_lifetime
    draft.update(grants=(*kept, Grant(device_code_hash(code), member.id, expires_at)))


def redeem_code(draft: Draft, token: str, code: str) -> None:
    code_hash, now = device_code_hash(code), time.time()
    offer = next((grant for grant in draft.room.grants if grant.secret_hash == code_hash), None)
    here = draft.roster.by_token.get(token)
    has_place = draft.roster.has_place(token)
    if offer is None and has_place:
        return  # most likely this very browser has just used it
    if offer is None or (offer.expires_at or 0) < now:
        raise NotAllowed(
            "bad_code", "That link has been used, or has expired. Make a new one on your other device."
        )
    if here and has_place and here.id != offer.member:
        raise Refusal(
            "already_seated", "This browser already has its own place in that room. Use another one."
        )
    kept = (grant for grant in draft.room.grants if grant.secret_hash not in (code_hash, token))
    draft.update(grants=(*kept, Grant(token, offer.member)))


def join_as(draft: Draft, token: str, member_id: MemberId) -> None:
    """For a device that is linked to one of that member's."""
    if member_id in draft.roster.by_id and not draft.roster.has_place(token):
        kept = (grant for grant in draft.room.grants if grant.secret_hash != token)
        draft.update(grants=(*kept, Grant(token, member_id)))
