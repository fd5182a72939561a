"""A room's life: its making, its rules, and the start and end of its matches."""

from collections import Counter
from collections.abc import Sequence
from random import SystemRandom
from typing import Any

from app.errors import NotAllowed, barred
from app.rooms.actions import remarks, seating
from app.rooms.actions.draft import Draft
from app.rooms.keys import new_match_id, new_room_id
from app.rooms.roster import MAKER, Visitor
from app.store.policy import ORDINARY, Policy
from app.store.values import MatchHeading, Member, PlayerId, Room, Signal, Termination, Topic
from engine.entries import Entry, Move, Seat
from engine.game import AnyGame
from engine.match import Match, Step
from engine.refusals import IllegalMove, Malformed, Phrase, Refusal
from engine.take_backs import HasTakeBacks, RevocableMatch

MOVE_TIMERS = (15, 30, 60, 120, 300)

_chance = SystemRandom()


def new_room(
    game: AnyGame,
    options: Any,
    host: PlayerId | None,
    deals: Sequence[object] = (),
    policy: Policy = ORDINARY,
) -> Room:
    entries = [game.read_entry(deal).to_json() for deal in deals]
    if any(entry["move"] != "deal" for entry in entries):
        raise Malformed("bad_deal", '"deals" may hold only deal entries.')
    return Room(
        id=new_room_id(),
        version=1,
        game=game.id,
        options=game.options.changed(options),
        policy=policy,
        deals=entries,
        members=(Member(MAKER, host=True, player=host),) if host else (),
    )


def require_known_timer(move_seconds: int | None) -> None:
    if move_seconds not in (None, *MOVE_TIMERS):
        allowed = ", ".join(map(str, MOVE_TIMERS))
        raise Malformed(
            "bad_timer", "The move timer must be off, or one of %(allowed)s seconds.", allowed=allowed
        )


def set_rules(draft: Draft, visitor: Visitor, options: Any, move_seconds: int | None) -> None:
    require_known_timer(move_seconds)
    draft.require_host(visitor)
    draft.require_lobby()
    if move_seconds and draft.room.move_days:
        raise Malformed("bad_timer", "A match over days has no move timer in seconds.")
    changed = draft.game.options.changed(options)
    if changed != draft.room.options and not draft.room.policy.rules_change:
        raise Refusal("fixed_rules", "The rules of this room cannot be changed.")
    draft.update(options=changed, move_seconds=move_seconds)


def set_starts_with(draft: Draft, visitor: Visitor, players: int | None) -> None:
    draft.require_host(visitor)
    draft.require_lobby()
    if players is not None and players not in draft.saved.sizes:
        raise _too_few(draft.game, draft.saved.sizes, players)
    draft.update(starts_with=players)


def set_listed(draft: Draft, visitor: Visitor, listed: bool) -> None:
    draft.require_host(visitor)
    _require_listable(draft, listed and not draft.room.listed)
    draft.update(listed=listed)


def set_wants_players(draft: Draft, visitor: Visitor, wanted: bool) -> None:
    draft.require_host(visitor)
    _require_listable(draft, wanted and not draft.room.wants_players)
    draft.update(wants_players=wanted)


def _require_listable(draft: Draft, is_wanted: bool) -> None:
    if not is_wanted:
        return
    if not draft.settings.public_listing:
        raise Refusal("not_listable", "This site lists no rooms. Share the room’s link instead.")
    if draft.room.policy.is_banished:
        raise Refusal("not_listable", "Whoever runs this site has taken this room off its lists.")
    if not draft.room.policy.may_be_listed:
        raise Refusal("not_listable", "Not everyone may see this room’s cards, so it cannot be listed.")
    if not draft.may_publish:
        raise barred()


def can_have_take_backs(game: AnyGame) -> bool:
    return isinstance(game, HasTakeBacks)


def set_take_backs(draft: Draft, visitor: Visitor, allowed: bool) -> None:
    draft.require_host(visitor)
    allowed = allowed and can_have_take_backs(draft.game)
    if allowed != draft.room.take_backs and draft.room.status == "playing":
        draft.announce("take_backs_on" if allowed else "take_backs_off")
    draft.update(take_backs=allowed)


def set_aids(draft: Draft, visitor: Visitor, aids: bool) -> None:
    draft.require_host(visitor)
    if aids != draft.room.policy.aids and draft.room.status == "playing":
        draft.announce("aids_on" if aids else "aids_off")
    draft.update(policy=draft.room.policy._replace(aids=aids))


def start(draft: Draft, visitor: Visitor) -> None:
    draft.require_host(visitor)
    if draft.room.status == "playing":
        raise Refusal("already_started", "The match has already begun.")
    begin_match(draft)


def begin_match(draft: Draft) -> None:
    if draft.room.status == "finished":
        open_lobby(draft)
    seating.close_gaps(draft)
    seating.forget_unseatings(draft)
    game, room, seated = draft.game, draft.room, draft.roster.seats
    if len(seated) not in (sizes := room.sizes(game.players)):
        raise _too_few(game, sizes, len(seated))
    players, members = draft.roster.line_up
    heading = MatchHeading(
        id=new_match_id(),
        number=room.match,
        game=game.id,
        options=room.options,
        players=players,
        members=members,
        kind=room.kind,
        # Whoever set the deal may know its cards.
        policy=room.policy._replace(counts=False) if draft.set_deals and draft.roster.host else room.policy,
    )
    draft.update(status="playing", matches=(*room.matches, heading), starts_with=None)
    draft.match = RevocableMatch(game, game.options.read(room.options), len(seated))
    for number, deal in enumerate(draft.set_deals, 1):
        try:
            draft.match.step(deal)
        except IllegalMove as illegal:
            raise Refusal(
                "bad_deal", "Set deal %(number)s does not fit this table. %(why)s", number=number, why=illegal
            ) from None
    play_on(draft, draft.match, None)


def begin_midway(draft: Draft, opening: Sequence[Entry]) -> None:
    """Begin a match whose log already holds these entries."""
    begin_match(draft)
    state, draft.steps = draft.require_playing().state, []
    for entry in opening:
        state, events = draft.game.apply(state, entry)
        draft.steps.append(Step(entry, state, events))


def _too_few(game: AnyGame, sizes: range, seated: int) -> Refusal:
    least, most = sizes[0], sizes[-1]
    sentence = Phrase("%(game)s needs %(least)s to %(most)s players, and the table has %(seated)s.")
    if least == most:
        sentence = Phrase("%(game)s needs %(most)s players, and the table has %(seated)s.")
    return Refusal(
        "not_enough_players", sentence, game=Phrase(game.title), least=least, most=most, seated=seated
    )


def play_on(draft: Draft, match: Match, move: Move | None) -> None:
    """Make a move with the chance entries that it calls for, and finish the match if that is its end."""
    draft.steps = match.plan(move, _chance, draft.set_deals)
    state = draft.steps[-1].state
    if move and draft.room.talk:
        remarks.follow_move(draft, move, match.state, draft.steps[0].state)
    if not draft.game.awaited(state):
        result = draft.game.result(state)
        _finish(draft, "played", result.scores, result.winners)


def _finish(draft: Draft, ending: Termination, scores: Sequence[int], winners: Sequence[Seat]) -> None:
    absent = absentees(draft)
    draft.update(status="finished", signals=(), talk=())
    draft.amend_match(ending=ending, scores=tuple(scores), winners=tuple(winners), absent=absent)


def absentees(draft: Draft) -> tuple[Seat, ...]:
    """Those who would gain nothing by the match, if it ended now."""
    is_playing = draft.room.status == "playing"
    return tuple(sorted({*no_shows(draft), *_mostly_covered(draft)})) if is_playing else ()


def no_shows(draft: Draft) -> list[Seat]:
    return [
        seat
        for seat, member in draft.roster.seats.items()
        if member.id in draft.presence.away and draft.saved.is_awaiting_arrival(seat)
    ]


def _mostly_covered(draft: Draft) -> list[Seat]:
    """Those in which a bot made over half of a person's moves."""
    if not (covered := draft.room.matches[-1].covered):
        return []
    log = [*draft.require_playing().log, *(step.entry for step in draft.steps)]
    moves = Counter(entry.seat for entry in log if isinstance(entry, Move))
    return [seat for seat, count in enumerate(covered) if 2 * count > moves[seat]]


def abandon(draft: Draft, visitor: Visitor) -> None:
    draft.require_host(visitor)
    end_early(draft)


def end_early(draft: Draft, news: Topic = "abandoned", bonus: int = 0) -> None:
    """Each seat has the `bonus` besides its score."""
    _finish(draft, "abandoned", [score + bonus for score in draft.require_playing().result.scores], ())
    draft.announce(news, ends_match=True, **({"num": bonus} if bonus else {}))


def can_be_forfeited(game: AnyGame) -> bool:
    """Only a duel has someone left to win it."""
    return game.players[-1] == 2


def forfeit(draft: Draft, visitor: Visitor) -> None:
    _, seat = draft.require_player(visitor)
    if not draft.room.policy.may_forfeit:
        raise Refusal("no_forfeit", "This match cannot be forfeited. You can come back to it later.")
    forfeit_seat(draft, seat)


def forfeit_seat(draft: Draft, seat: Seat, news: Topic = "forfeited") -> None:
    match, member = draft.require_playing(), draft.holder(seat)
    if not can_be_forfeited(draft.game):
        raise Refusal("no_forfeit", "This game cannot be forfeited, but the host can end the match.")
    _finish(draft, "forfeit", match.result.scores, [other for other in draft.roster.seats if other != seat])
    draft.announce(news, ends_match=True, name=member)


def offer_rematch(draft: Draft, visitor: Visitor) -> None:
    """It starts when the host asks for it, or when all the players have."""
    draft.require_changing_seats()
    if draft.room.status != "finished":
        return  # someone else's press came first
    if not draft.is_host(visitor):
        _, seat = draft.require_player(visitor)
        draft.signal(Signal("rematch", seat, draft.room.match))
        keen = {signal.seat for signal in draft.room.signals if signal.kind == "rematch"}
        if any(person.seat not in keen for person in draft.roster.people if person.player):
            return
    begin_match(draft)


def back_to_lobby(draft: Draft, visitor: Visitor) -> None:
    draft.require_host(visitor)
    if draft.room.status == "playing":
        raise Refusal("already_started", "The match is still being played.")
    if draft.room.status == "finished":
        open_lobby(draft)


def open_lobby(draft: Draft) -> None:
    if len(draft.room.matches) >= (most := draft.settings.max_room_matches):
        raise Refusal(
            "too_many_matches",
            "This room has reached its limit of %(most)s matches. Make a new one.",
            most=most,
        )
    draft.update(status="lobby", match=draft.room.match + 1, signals=(), talk=(), cheers={})
    if draft.room.policy.lapses:
        make_ordinary(draft)
    draft.match = None
    seating.free_deserted_seats(draft)
    seating.forget_unseatings(draft)
    for member in draft.roster.people:
        if member.stand_in or member.missed or member.moved_at:
            draft.amend(member, stand_in=False, missed=0, moved_at=0)
    seating.seat_those_waiting(draft)


def make_ordinary(draft: Draft) -> None:
    """What was secret stays so, since the room still has its earlier matches."""
    policy = draft.room.policy
    draft.update(
        kind=None,
        part_of=None,
        policy=Policy(
            secret=policy.secret,
            aids=policy.aids,
            table_talk=policy.table_talk,
            is_banished=policy.is_banished,
        ),
    )


def delete(draft: Draft, visitor: Visitor) -> None:
    if not draft.require_host(visitor).host:
        raise NotAllowed("not_host", "Only the person who made the room can delete it.")
    erase(draft)


def erase(draft: Draft) -> None:
    """Whoever asks."""
    draft.deletes_room = True
