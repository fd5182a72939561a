"""Moves: by people, by bots, and by the move timer."""

from typing import NamedTuple

from app.errors import NotAllowed
from app.rooms.actions import absence, remarks
from app.rooms.actions.draft import Draft
from app.rooms.actions.lifecycle import play_on
from app.rooms.actions.talk import decline_for
from app.rooms.roster import Visitor
from engine.entries import Move, Seat
from engine.invitations import HasStandingAnswers
from engine.match import Match
from engine.refusals import IllegalMove, Refusal
from engine.take_backs import RevocableMatch, TakeBack


class MatchCursor(NamedTuple):
    """Where a match stood when a move was chosen."""

    seq: int
    match: int | None = None


def make_move(draft: Draft, visitor: Visitor, seen: MatchCursor, move: Move) -> None:
    member, seat = draft.require_player(visitor)
    if move.seat != seat:
        raise NotAllowed(
            "not_your_seat", "You sit in seat %(seat)s, and can move only for that seat.", seat=seat
        )
    if draft.room.policy.script:
        raise Refusal("guided", "This match is played with its guide, on the room’s page.")
    _play(draft, match := fresh_match(draft, seat, seen), move)
    if draft.room.move_days:
        draft.amend(member, missed=0, moved_at=match.seq + len(draft.steps))
    absence.take_over(draft, visitor)


def take_back(draft: Draft, visitor: Visitor, seen: MatchCursor) -> None:
    _, seat = draft.require_player(visitor)
    _require_fresh(draft, seat, seen)
    if not draft.room.take_backs:
        raise Refusal("no_take_back", "Moves cannot be taken back in this room.")
    if draft.match is None or draft.room.status != "playing":
        raise Refusal("no_take_back", "No match is being played just now.")
    _play(draft, draft.match, TakeBack(seat))


def move_for_bot(draft: Draft, seat: Seat, seen: MatchCursor, move: Move | None) -> None:
    match = fresh_match(draft, seat, seen)
    if seat not in draft.saved.bots_seats:
        raise Refusal("stale_move", "The seat's owner is back.")
    if match.seq > seen.seq and match.may_take_back is not None:
        raise Refusal("stale_move", "Cards have been laid since, and their player gets a moment first.")
    if seat in draft.saved.holding_on:
        raise Refusal("stale_move", "The bot has been asked to wait.")
    if move is None:
        decline_for(draft, seat)
        return
    if draft.holder(seat).bot is None:
        absence.count_covered_move(draft, match, seat)
    remarks.speak_for_bot(draft, match, move)
    _play(draft, match, move)


def answer_for(draft: Draft, seat: Seat) -> None:
    """By the person's standing orders, so the move is their own."""
    match, game = draft.require_playing(), draft.game
    if seat not in draft.saved.unanswered:
        raise Refusal("stale_move", "The table is no longer waiting for that seat.")
    keep, talk = draft.holder(seat).keep, draft.room.talk
    if isinstance(game, HasStandingAnswers) and (move := game.standing_answer(match.state, seat, keep, talk)):
        _play(draft, match, move)
    else:
        decline_for(draft, seat)


def time_out(draft: Draft, seat: Seat, seen: MatchCursor) -> None:
    match = fresh_match(draft, seat, seen)
    if seat not in draft.game.awaited(match.state) or seat in draft.saved.bots_seats:
        raise Refusal("stale_move", "The table is no longer waiting for that seat.")
    absence.run_out_of_time(draft, match, seat)


def _require_fresh(draft: Draft, seat: Seat, seen: MatchCursor) -> None:
    if seen.match not in (None, draft.room.match):
        raise Refusal("stale_move", "That move belongs to another match.")
    if draft.match:
        draft.match.require_fresh(seat, seen.seq)


def fresh_match(draft: Draft, seat: Seat, seen: MatchCursor) -> RevocableMatch:
    _require_fresh(draft, seat, seen)
    if draft.match is None:
        raise IllegalMove("not_started", "The match has not started yet.")
    if draft.room.status == "finished":
        raise IllegalMove("match_over", "The match is over.")
    return draft.match


def _play(draft: Draft, match: Match, move: Move) -> None:
    if match.seq >= (most := draft.settings.max_match_entries):
        raise Refusal(
            "match_too_long",
            "This match has reached the limit of %(most)s moves. The host can end it.",
            most=most,
        )
    play_on(draft, match, move)
