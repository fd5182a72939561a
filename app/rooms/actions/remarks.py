"""Table talk: what a player says with a tap, and what a bot says with its move."""

from app.errors import NotAllowed
from app.rooms.actions.draft import Draft
from app.rooms.roster import Visitor
from engine.bots import remark_with
from engine.entries import Move
from engine.refusals import Refusal
from engine.take_backs import RevocableMatch
from engine.talk import COURTESIES, HasTalk, Remark


def make_remark(draft: Draft, visitor: Visitor, said: Remark) -> None:
    """It is said for the visitor's own seat, whatever seat it names."""
    member, seat = draft.require_player(visitor)
    if member.muted:
        raise NotAllowed("muted", "You have been muted in this room.")
    if said.say not in COURTESIES:
        speak(draft, said._replace(seat=seat))
    elif draft.match is None:
        raise Refusal("not_playing", "No match is being played just now.")
    else:
        draft.remark(member, said.say)


def speak(draft: Draft, remark: Remark) -> None:
    game = draft.game
    if not (isinstance(game, HasTalk) and draft.room.policy.table_talk):
        raise Refusal("no_talk", "That cannot be said at this table.")
    state = draft.require_playing().state
    draft.update(talk=game.hear(draft.room.talk, remark, state))
    draft.remark(draft.holder(remark.seat), remark.say, game.subject(remark, state))


def speak_for_bot(draft: Draft, match: RevocableMatch, move: Move) -> None:
    """Never in a person's seat, where it would tell of their hand."""
    level = draft.holder(move.seat).bot
    if level and draft.saved.bots_talk:
        sight = match.sight(move.seat)._replace(talk=draft.room.talk)
        if remark := remark_with(draft.game.id, level, sight, move):
            speak(draft, remark)


def follow_move(draft: Draft, move: Move, before: object, after: object) -> None:
    """End what the move ends. A wish that it grants is noticed, unless that is between bots."""
    assert isinstance(draft.game, HasTalk)
    earlier, talk = draft.room.talk, draft.game.talk_after(draft.room.talk, move, before, after)
    draft.update(talk=talk)
    for wish in (each for each in talk if each.granted_by is not None and each not in earlier):
        granter, wisher = draft.holder(move.seat), draft.holder(wish.seat)
        if not (granter.bot and wisher.bot):
            draft.announce("granted", name=granter, wisher=wisher)


def set_table_talk(draft: Draft, visitor: Visitor, is_on: bool) -> None:
    draft.require_host(visitor)
    if is_on != draft.room.policy.table_talk:
        draft.update(policy=draft.room.policy._replace(table_talk=is_on), talk=())
        if draft.room.status == "playing":
            draft.announce("talk_on" if is_on else "talk_off")
