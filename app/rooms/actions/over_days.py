"""A match over days. Its deadline is stored, goes by the system's clock, and passes with nobody there."""

import time
from collections.abc import Iterable
from typing import Any

from app.clock import DAY, HOUR, MINUTE
from app.rooms.actions import lifecycle, seating
from app.rooms.actions.draft import Draft
from app.rooms.roster import Visitor
from app.site_settings import SiteSettings
from app.store.values import Member, Signal
from engine.invitations import HasStandingAnswers, worth_asking
from engine.refusals import Malformed, Refusal
from engine.talk import is_asked_to_wait

ALLOWED_DAYS = range(1, 15)
OFFERED_DAYS = (1, 3, 7)
MOST_MISSED = 3  # deadlines in a row
# A deadline that is found later than this passed while no server could act, or take a move.
LATEST_NOTICE = 5 * MINUTE


def set_days(draft: Draft, visitor: Visitor, days: int | None) -> None:
    """None makes the room a live one."""
    if days is not None and days not in ALLOWED_DAYS:
        raise Malformed("bad_timer", "A turn can last from 1 to %(most)s days.", most=ALLOWED_DAYS[-1])
    draft.require_host(visitor)
    draft.require_lobby()
    draft.update(move_days=days, move_seconds=None if days else draft.room.move_seconds)


def choose_pace(draft: Draft, visitor: Visitor, days: int | None) -> None:
    """A table of one size that is still filling will not wait for its host to come back and start it."""
    set_days(draft, visitor, days)
    sizes = draft.saved.sizes
    if days and not draft.saved.room.move_days and len(sizes) == 1 and len(draft.roster.seats) < sizes[0]:
        draft.update(starts_with=sizes[0])


def set_keep(draft: Draft, visitor: Visitor, ranks: Iterable[str]) -> None:
    member, _seat = draft.require_player(visitor)
    if not (draft.room.move_days and isinstance(draft.game, HasStandingAnswers)):
        raise Refusal("no_keep", "Nobody answers for you at this table, so there is nothing to keep.")
    draft.amend(member, keep="".join(sorted(set(ranks))))


def keep_rank(draft: Draft, visitor: Visitor, rank: str, is_kept: bool) -> None:
    kept = set(draft.require_player(visitor)[0].keep)
    set_keep(draft, visitor, kept | {rank} if is_kept else kept - {rank})


def seconds_a_turn(days: int, settings: SiteSettings) -> float:
    return days * DAY * settings.timer_scale


def follow_up(draft: Draft) -> None:
    """What follows from any action, and is saved with it."""
    room = draft.room
    if room.starts_with and room.status == "lobby" and len(draft.roster.seats) >= room.starts_with:
        lifecycle.begin_match(draft)
    if room.move_days:
        _follow_wait(draft, room.move_days)


def _follow_wait(draft: Draft, days: int) -> None:
    room, match, now = draft.room, draft.match, time.time()
    if match is None or room.status != "playing":
        draft.update(waits_for=(), waiting_since=None, deadline=None, due_at=None)
        return
    state = draft.steps[-1].state if draft.steps else match.state
    turn, awaited = draft.game.turn(state), draft.game.awaited(state)
    bots = draft.roster.bots_seats | _signalled(draft, "out_of_time", turn)
    people = tuple(draft.holder(seat).id for seat in awaited if seat not in bots)
    since, deadline = (room.waiting_since, room.deadline) if people else (None, None)
    if people and (turn != match.turn or not set(people) <= set(room.waits_for)):
        since, deadline = now, now + seconds_a_turn(days, draft.settings)
    is_due = len(people) < len(awaited) or _has_answers_due(draft, state, bots)
    due_at = min(room.due_at or now, now) if is_due else deadline
    draft.update(waits_for=people, waiting_since=since, deadline=deadline, due_at=due_at)


def _signalled(draft: Draft, kind: str, turn: int) -> set[int]:
    return {each.seat for each in draft.room.signals if (each.kind, each.moment) == (kind, turn)}


def _has_answers_due(draft: Draft, state: Any, bots: frozenset[int]) -> bool:
    silent = set(worth_asking(draft.game, state)) - _signalled(draft, "decline", draft.game.turn(state))
    return bool(silent - bots if is_asked_to_wait(draft.room.talk) else silent)


def pass_deadline(draft: Draft, deadline: float, serving_since: float) -> None:
    if draft.room.deadline != deadline:
        raise Refusal("stale_move", "The table is no longer waiting for that seat.")
    now, late = time.time(), [draft.member(each) for each in draft.room.waits_for]
    if deadline < max(serving_since, now - LATEST_NOTICE):
        draft.update(deadline=now + HOUR * draft.settings.timer_scale)
        draft.announce("hour_more")
        return
    late = [draft.amend(member, missed=member.missed + 1) for member in late]
    gone = [member for member in late if member.missed >= MOST_MISSED]
    if gone and lifecycle.can_be_forfeited(draft.game):
        _forfeit(draft, gone)
        return
    for member in gone:
        seating.stand_in_for(draft, member)
    for member in late:
        draft.signal(Signal("out_of_time", _seat_of(member), draft.require_playing().turn))


def _forfeit(draft: Draft, gone: list[Member]) -> None:
    if len(gone) == len(draft.roster.seats):
        lifecycle.end_early(draft, "deserted")
    else:
        lifecycle.forfeit_seat(draft, _seat_of(gone[0]), "missed_turns")


def _seat_of(member: Member) -> int:
    assert member.seat is not None
    return member.seat
