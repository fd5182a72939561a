"""Taking, leaving and passing on seats."""

from collections.abc import Iterable
from itertools import chain, count

from app import clock
from app.errors import NotAllowed, barred
from app.rooms.actions.draft import Draft
from app.rooms.names import LONGEST_NAME, isolated, read_name, same_name
from app.rooms.roster import Visitor
from app.store.values import Handover, Member, MemberId
from engine.entries import Seat
from engine.refusals import Malformed, Phrase, Refusal, quoted
from engine.sight import LEVELS, Level

BOT_NAMES = ("Cog", "Bolt", "Widget", "Gizmo", "Rivet", "Sprocket", "Ratchet", "Piston")
MOST_HANDOVERS = 100  # in one match


def sit(draft: Draft, visitor: Visitor, typed_name: object) -> Seat:
    """The lowest free seat, or the one that the visitor already has."""
    name, member = _admit_as(draft, visitor, typed_name)
    if member.seat is not None:
        return member.seat
    seat = _require_free_seat(draft)
    require_unused_name(draft, name, member)
    _seat(draft, member := draft.amend(member, name=name), seat)
    if draft.is_barred_here:
        draft.announce("sits_unnamed", name=member)
    return seat


def drop_in(draft: Draft, visitor: Visitor, typed_name: object) -> None:
    """Sit down from a list of lobbies, where there is no field in which to change a name that is taken."""
    name, seated = read_name(typed_name), draft.roster.seats.values()
    numbered = (f"{name[: LONGEST_NAME - 2]} {number}" for number in count(2))
    sit(draft, visitor, next(each for each in chain([name], numbered) if not _namesake(seated, each)))


def rename(draft: Draft, visitor: Visitor, typed_name: object) -> None:
    draft.require_player(visitor)
    draft.require_lobby()
    name, member = _admit_as(draft, visitor, typed_name)
    if member.muted:
        raise NotAllowed("muted", "You have been muted in this room.")
    if draft.is_barred_here:
        raise barred()
    require_unused_name(draft, name, member)
    draft.amend(member, name=name)


def _admit_as(
    draft: Draft, visitor: Visitor, typed_name: object, is_silenced: bool = False
) -> tuple[str, Member]:
    """Everyone reads a name, so someone who may not speak cannot choose one."""
    name, member = read_name(typed_name), draft.admit(visitor)
    may_choose = not (member.muted or is_silenced or draft.is_barred_here)
    return name if may_choose else member.name or f"#{member.id}", member


def _seat(draft: Draft, member: Member, seat: Seat) -> None:
    draft.amend(member, seat=seat, waiting=False, unseated_by=None)


def _free_seat(draft: Draft) -> Seat | None:
    most = draft.room.sizes(draft.game.players)[-1]
    return next((seat for seat in range(most) if seat not in draft.roster.seats), None)


def _require_free_seat(draft: Draft) -> Seat:
    seat = _free_seat(draft)
    if seat is None:
        raise Refusal("room_full", "Every seat is taken, but you can watch.")
    draft.require_lobby()
    return seat


def _namesake(members: Iterable[Member], name: str, but: Member | None = None) -> Member | None:
    others = (member for member in members if but is None or member.id != but.id)
    return next((member for member in others if same_name(member.name, name)), None)


def require_unused_name(draft: Draft, name: str, but: Member) -> None:
    if namesake := _namesake(draft.roster.seats.values(), name, but):
        sentence = Phrase("%(name)s is already at this table. Pick another name.")
        if namesake.id in draft.presence.away:
            sentence = Phrase(
                "%(name)s is already at this table. If that is you, ask the host to free the seat. "
                "If not, pick another name."
            )
        raise Refusal("name_taken", sentence, name=isolated(namesake.name))


def stand(draft: Draft, visitor: Visitor, seat: Seat) -> None:
    is_own = visitor is not None and draft.roster.seat_of(visitor) == seat
    host = None if is_own else draft.require_host(visitor)
    draft.require_lobby()
    holder = draft.holder(seat)
    if holder.bot:
        draft.drop_member(holder.id)
    else:
        draft.amend(holder, seat=None, stand_in=False, unseated_by=host.id if host else None)
        if host:
            draft.announce("seat_freed", host=host, name=holder)
    seat_those_waiting(draft)


def _read_level(level: object) -> Level:
    for known in LEVELS:
        if level == known:
            return known
    raise Malformed(
        "bad_level",
        "There is no bot level %(level)s. The levels are %(known)s.",
        level=quoted(level),
        known=", ".join(LEVELS),
    )


def add_bot(draft: Draft, visitor: Visitor, typed_level: object) -> Seat:
    level = _read_level(typed_level)
    draft.require_host(visitor)
    return seat_bot(draft, level)


def seat_bot(draft: Draft, level: Level) -> Seat:
    seat = _require_free_seat(draft)
    name = next(name for name in BOT_NAMES if not _namesake(draft.roster.seats.values(), name))
    draft.add_member(name=name, seat=seat, bot=level)
    return seat


def ask_to_play(draft: Draft, visitor: Visitor, typed_name: object) -> None:
    """Queue for the next match, or for a seat that the host hands over."""
    draft.require_changing_seats()
    name, member = _admit_as(draft, visitor, typed_name, is_silenced=draft.room.chat_off)
    if member.seat is not None or member.waiting:
        return
    if namesake := _namesake(draft.roster.waiting, name):
        raise Refusal(
            "name_taken",
            "%(name)s has already asked to play. Pick another name.",
            name=isolated(namesake.name),
        )
    namesake = _namesake(draft.roster.seats.values(), name)
    # The namesake of someone who is away is most likely that player, without their cookie.
    if namesake is None or namesake.id not in draft.presence.away:
        require_unused_name(draft, name, member)
    ticket = 1 + max((each.ticket for each in draft.roster.waiting), default=0)
    member = draft.amend(member, name=name, waiting=True, ticket=ticket, unseated_by=None)
    if not (member.muted or draft.room.chat_off):
        draft.announce("asked_to_play", name=member)
    if draft.room.status == "lobby":
        seat_those_waiting(draft)


def stop_waiting(draft: Draft, visitor: Visitor) -> None:
    draft.amend(draft.admit(visitor), waiting=False)


def seat_those_waiting(draft: Draft) -> None:
    """In the order of their asking. One who left long ago is passed over until they are back."""
    long_ago = clock.now() - draft.settings.acting_host_after
    for member in draft.roster.waiting:
        if (seat := _free_seat(draft)) is None:
            return
        if draft.last_present(member) >= long_ago and not _namesake(draft.roster.seats.values(), member.name):
            _seat(draft, member, seat)


def free_deserted_seats(draft: Draft) -> None:
    """Those whose holders have gone for good."""
    for member in draft.roster.people:
        if member.player is None:
            draft.amend(member, seat=None, stand_in=False)


def forget_unseatings(draft: Draft) -> None:
    """A lobby says that a seat was freed, and a table that it was given away. Neither holds for the other."""
    for member in draft.room.members:
        if member.unseated_by:
            draft.amend(member, unseated_by=None)


def close_gaps(draft: Draft) -> None:
    for seat, member in enumerate(draft.roster.seats.values()):
        if member.seat != seat:
            draft.amend(member, seat=seat)


def hand_over(draft: Draft, visitor: Visitor, seat: Seat, newcomer_id: MemberId) -> None:
    host, match = draft.require_host(visitor), draft.require_playing()
    holder, newcomer = draft.holder(seat), draft.member(newcomer_id)
    if not newcomer.waiting:
        raise Refusal("not_waiting", "That person has not asked to play.")
    if len(draft.room.matches[-1].handovers) >= MOST_HANDOVERS:
        raise Refusal(
            "too_many_handovers", "Seats can be handed over %(most)s times in one match.", most=MOST_HANDOVERS
        )
    require_unused_name(draft, newcomer.name, but=holder)
    draft.amend(holder, seat=None, stand_in=False, unseated_by=host.id)
    _seat(draft, newcomer, seat)
    players, members = draft.roster.line_up
    handovers = (*draft.room.matches[-1].handovers, Handover(match.seq, seat, isolated(holder.name)))
    draft.amend_match(players=players, members=members, handovers=handovers)
    draft.announce("handed_over", host=host, name=holder, newcomer=newcomer)


def let_bot_stand_in(draft: Draft, visitor: Visitor, seat: Seat) -> None:
    draft.require_changing_seats()
    if not draft.is_host(visitor):
        draft.require_player(visitor)
    draft.require_playing()
    holder = draft.holder(seat)
    if holder.stand_in:
        return
    if seat not in draft.presence.replaceable:
        raise NotAllowed(
            "not_away", "%(name)s has not been away for long enough.", name=isolated(holder.name)
        )
    stand_in_for(draft, holder)


def stand_in_for(draft: Draft, member: Member) -> None:
    if not member.stand_in:
        draft.amend(member, stand_in=True)
        draft.announce("stand_in", name=member)
