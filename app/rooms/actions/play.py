"""Moves: by people, by bots, and by the move timer."""

from typing import NamedTuple

from app.errors import NotAllowed
from app.rooms.actions import seating
from app.rooms.actions.draft import Draft
from app.rooms.actions.lifecycle import play_on
from app.rooms.actions.talk import decline_for
from app.rooms.keys import Caller
from app.rooms.roster import is_played_by_bot, shown_name
from engine.entries import Move, Seat
from engine.match import Match
from engine.refusals import IllegalMove, Refusal


class MatchCursor(NamedTuple):
    """Where a match stood when a move was chosen."""

    seq: int
    match: int | None = None


def make_move(draft: Draft, caller: Caller, seen: MatchCursor, move: Move) -> None:
    member, seat = draft.require_player(caller)
    if move.seat != seat:
        raise NotAllowed("not_your_seat", f"You sit in seat {seat}, and can move only for that seat.")
    _play(draft, _fresh_match(draft, seat, seen), move)
    if member.stand_in:
        seating.come_back(draft, caller)


def move_for_bot(draft: Draft, seat: Seat, seen: MatchCursor, move: Move | None) -> None:
    match = _fresh_match(draft, seat, seen)
    if not is_played_by_bot(draft.holder(seat)):
        raise Refusal("stale_move", "The seat's owner is back.")
    if move:
        _play(draft, match, move)
    else:
        decline_for(draft, seat)


def time_out(draft: Draft, seat: Seat, seen: MatchCursor) -> None:
    match = _fresh_match(draft, seat, seen)
    if seat not in draft.game.awaited(match.state):
        raise Refusal("stale_move", "The table is no longer waiting for that seat.")
    draft.announce(f"{shown_name(draft.holder(seat))} ran out of time, so the table moved for them.")
    _play(draft, match, draft.game.timeout_move(match.state, seat))


def _fresh_match(draft: Draft, seat: Seat, seen: MatchCursor) -> Match:
    if seen.match not in (None, draft.room.match):
        raise Refusal("stale_move", "That move belongs to another match.")
    if draft.match is None:
        raise IllegalMove("not_started", "The match has not started yet.")
    draft.match.require_fresh(seat, seen.seq)
    if draft.room.status == "finished":
        raise IllegalMove("match_over", "The match is over.")
    return draft.match


def _play(draft: Draft, match: Match, move: Move) -> None:
    if match.seq >= (most := draft.settings.max_match_entries):
        raise Refusal(
            "match_too_long", f"This match has reached the limit of {most} moves. The host can end it."
        )
    play_on(draft, match, move)
